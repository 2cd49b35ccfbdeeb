// Gives the UART one burst of bytes on each 40 ms tick of virtual time at which the firmware is
// idle. So nothing that the firmware sees depends on the host's speed.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Antmicro.Renode.Core;
using Antmicro.Renode.Exceptions;
using Antmicro.Renode.Peripherals.CPU;
using Antmicro.Renode.Peripherals.UART;
using Antmicro.Renode.Time;

namespace Antmicro.Renode.Peripherals.Ossicle
{
    public static class LockstepCommand
    {
        // An empty name stands for the only UART.
        public static void AttachHarness(this Machine machine, string uartName, uint vectorTable, bool mayHaveHooks,
                                         uint entryCycles, uint exitCycles, uint entryWaits)
        {
            var cores = machine.SystemBus.GetCPUs().OfType<CortexM>().ToList();
            if(cores.Count != 1)
            {
                throw new RecoverableException("it must have one Cortex-M core");
            }
            if(machine.SystemBus.FindMemory(vectorTable) == null)
            {
                throw new RecoverableException($"it has no memory at 0x{vectorTable:x8}, where the image starts");
            }
            var uarts = machine.GetPeripheralsOfType<IUART>().ToDictionary(x => machine.GetLocalName(x));
            if(!uarts.TryGetValue(uartName == "" && uarts.Count == 1 ? uarts.Keys.Single() : uartName, out var uart))
            {
                throw new RecoverableException($"choose its UART with --uart: {string.Join(", ", uarts.Keys)}");
            }
            var cpu = cores[0];
            BlockHook.IsStock = mayHaveHooks;
            var counter = new CycleCounter(machine, cpu, entryCycles, exitCycles, entryWaits);
            Harness.Lockstep = new Lockstep(machine, cpu, uart, counter);
            cpu.VectorTableOffset = vectorTable;
            machine.MachineReset += _ => cpu.VectorTableOffset = vectorTable;
        }
    }

    internal class Lockstep
    {
        public Lockstep(IMachine machine, CortexM cpu, IUART uart, CycleCounter counter)
        {
            this.cpu = cpu;
            this.uart = uart;
            Counter = counter;
            uart.CharReceived += value =>
            {
                output.WriteByte(value);
                hasAnswered = true;
                isQuiet = false;
            };
            cpu.Halted += halt =>
            {
                if(halt.Reason == HaltReason.Abort)
                {
                    Fail("abort", 0);
                }
            };
            machine.MachineReset += _ => hasAnswered = true;
            machine.ClockSource.AddClockEntry(new ClockEntry(1, TicksPerSecond, Tick, machine, "lockstep"));
        }

        public void Fail(string cause, ulong address)
        {
            if(!hasFailed)
            {
                hasFailed = true;
                var report = $"{cause} {address} {cpu.PC.RawValue} {cpu.LR.RawValue} {cpu.SP.RawValue}";
                Harness.Send('F', Encoding.UTF8.GetBytes(report));
            }
        }

        public CycleCounter Counter { get; }

        public const ulong TicksPerSecond = 25;

        private void Tick()
        {
            // Firmware that polls never sleeps: it is idle once it has answered and gone quiet.
            var isIdle = hasAnswered ? Counter.IsAsleep || isQuiet : Counter.IsAsleep && ticksWaited >= 2;
            ticksWaited = isQuiet ? ticksWaited + 1 : 0;
            isQuiet = true;
            if(!isIdle && ticksWaited > 2 * TicksPerSecond)
            {
                Fail("stuck", 0);
            }
            if(hasFailed)
            {
                Harness.AwaitBursts();
            }
            else if(isIdle)
            {
                Deliver();
            }
        }

        private void Deliver()
        {
            ticksWaited = 0;
            if(bursts != null && bursts.BaseStream.Position == bursts.BaseStream.Length)
            {
                Harness.Send('X', output.ToArray());
                output.SetLength(0);
                bursts = null;
                hasAnswered = true;
            }
            if(bursts == null)
            {
                var message = Harness.AwaitBursts();
                if(message == null)
                {
                    return;
                }
                bursts = new BinaryReader(new MemoryStream(message));
            }
            var burst = bursts.ReadBytes(bursts.ReadInt32());
            hasAnswered = false;
            if(!(uart is BlockUsart usart && usart.TryReceive(burst)))
            {
                Array.ForEach(burst, uart.WriteChar);
            }
        }

        private BinaryReader bursts;
        private bool hasAnswered = true, isQuiet = true, hasFailed;
        private ulong ticksWaited;
        private readonly MemoryStream output = new MemoryStream();
        private readonly CortexM cpu;
        private readonly IUART uart;
    }
}
