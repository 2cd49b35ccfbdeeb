// What the SAM4S platform file needs beyond Renode's own models.
using System;
using Antmicro.Renode.Core;
using Antmicro.Renode.Peripherals.Bus;
using Antmicro.Renode.Peripherals.CPU;
using Antmicro.Renode.Peripherals.DMA;
using Antmicro.Renode.Peripherals.UART;
using Antmicro.Renode.Time;

namespace Antmicro.Renode.Peripherals.Ossicle
{
    // Renode's USART, whose DMA controller can also take received bytes by the block.
    public class BlockUsart : SAM_USART, ISamPdcBlockBytePeripheral
    {
        public BlockUsart(IMachine machine, ulong clockFrequency, bool enablePdc)
            : base(machine, clockFrequency, enablePdc: enablePdc)
        {
        }

        public override void Reset()
        {
            base.Reset();
            received = ReadOnlyMemory<byte>.Empty;
        }

        public byte[] DmaBlockByteRead(int count)
        {
            if(received.Length < count)
            {
                return null;
            }
            var block = received[..count].ToArray();
            received = received[count..];
            return block;
        }

        public void DmaBlockByteWrite(byte[] data) => Array.ForEach(data, DmaByteWrite);

        // False if the firmware does not receive by DMA.
        internal bool TryReceive(byte[] bytes)
        {
            if((ReadDoubleWord(TransferStatus) & ReceiverEnabled) == 0)
            {
                return false;
            }
            var all = new byte[received.Length + bytes.Length];
            received.CopyTo(all);
            bytes.CopyTo(all, received.Length);
            received = all;
            WriteDoubleWord(TransferControl, ReceiverEnabled);
            return true;
        }

        private ReadOnlyMemory<byte> received;

        private const long TransferControl = 0x120, TransferStatus = 0x124;
        private const uint ReceiverEnabled = 1;
    }

    // The watchdog in the one mode that the firmware uses, which Renode's lacks: it counts only
    // while the core is awake, and interrupts.
    public class Watchdog : IDoubleWordPeripheral
    {
        public Watchdog(IMachine machine, TranslationCPU cpu)
        {
            this.cpu = cpu;
            machine.ClockSource.AddClockEntry(new ClockEntry(1, Lockstep.TicksPerSecond,
                () => IRQ.Set(cpu.ExecutedInstructions - restartedAt > limit), this, "check"));
        }

        public uint ReadDoubleWord(long offset) => 0;

        public void WriteDoubleWord(long offset, uint value)
        {
            restartedAt = cpu.ExecutedInstructions;
            if(offset == Mode && (value & Interrupts) != 0)
            {
                limit = (value & 0xFFF) * (cpu.PerformanceInMips * 1000000UL) / CountsPerSecond;
            }
        }

        public void Reset() => limit = ulong.MaxValue;

        public GPIO IRQ { get; } = new GPIO();

        private ulong restartedAt, limit = ulong.MaxValue;
        private readonly TranslationCPU cpu;

        private const long Mode = 4;
        private const uint Interrupts = 1 << 12, CountsPerSecond = 256;
    }

    public class AlwaysReady : IDoubleWordPeripheral
    {
        public uint ReadDoubleWord(long offset) => uint.MaxValue;

        public void WriteDoubleWord(long offset, uint value)
        {
        }

        public void Reset()
        {
        }
    }

    // Where the chip would take a bus fault. A debugger may look there.
    [AllowedTranslations(AllowedTranslation.ByteToDoubleWord | AllowedTranslation.WordToDoubleWord)]
    public class NoMemory : IDoubleWordPeripheral, IAbsoluteAddressAware
    {
        public NoMemory(IMachine machine) => bus = machine.SystemBus;

        public void SetAbsoluteAddress(ulong address) => this.address = address;

        public uint ReadDoubleWord(long offset)
        {
            if(Harness.Lockstep != null && bus.TryGetCurrentCPU(out var cpu) && cpu.OnPossessedThread)
            {
                Harness.Lockstep.Fail("bus", address);
            }
            return 0;
        }

        public void WriteDoubleWord(long offset, uint value) => ReadDoubleWord(offset);

        public void Reset()
        {
        }

        private ulong address;
        private readonly IBusController bus;
    }
}
