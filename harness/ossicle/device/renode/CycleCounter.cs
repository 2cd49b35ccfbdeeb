// The DWT, counting modelled cycles. The harness prices each block of code the first time that it
// runs (timing/cortex_m4.py); this adds the prices up.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Antmicro.Renode.Core;
using Antmicro.Renode.Peripherals.Bus;
using Antmicro.Renode.Peripherals.CPU;

namespace Antmicro.Renode.Peripherals.Ossicle
{
    public sealed unsafe class CycleCounter : IDoubleWordPeripheral
    {
        internal CycleCounter(IMachine machine, CortexM cpu, uint entryCycles, uint exitCycles, uint entryWaits)
        {
            bus = machine.SystemBus;
            if(bus.WhatIsAt(Base, cpu) is { } stock)
            {
                machine.UnregisterFromParent(stock.Peripheral);
            }
            bus.Register(this, new BusRangeRegistration(Base, 0x1000));
            machine.SetLocalName(this, "cycleCounter");

            registers = BlockHook.Attach(cpu, this);
            cpu.AddHookAtInterruptBegin(cause =>
            {
                if(cause == SupervisorCall) // which Renode then takes a second time, as an interrupt
                {
                    return;
                }
                interrupted.Push((block, left));
                (block, left) = (new Block(), 0);
                Add(Entry, 0, entryCycles, entryWaits);
            });
            cpu.AddHookAtInterruptEnd(_ =>
            {
                (block, left) = interrupted.Count > 0 ? interrupted.Pop() : (new Block(), 0);
                Add(Exit, 0, exitCycles, 0);
            });
        }

        public uint ReadDoubleWord(long offset) => offset switch
        {
            Control => control,
            CycleCount => cycleCountBase + (IsCounting ? cycles : 0),
            Instructions => instructions,
            Waits => waits,
            _ => 0,
        };

        public void WriteDoubleWord(long offset, uint value)
        {
            var count = offset == CycleCount ? value : ReadDoubleWord(CycleCount);
            control = offset == Control ? value : control;
            cycleCountBase = count - (IsCounting ? cycles : 0);
        }

        public void Reset()
        {
            control = cycleCountBase = 0;
            (block, left) = (new Block(), 0);
            interrupted.Clear();
        }

        // Returns the record so far: the address, instructions, cycles and waits of each block.
        internal byte[] Record(bool isWanted)
        {
            var taken = MemoryMarshal.AsBytes(CollectionsMarshal.AsSpan(record)).ToArray();
            record = isWanted ? new List<uint>() : null;
            return taken;
        }

        internal bool IsAsleep => left == 0 && block.Sleeps;

        // Renode may cut a block anywhere. It is charged whole at its start, so the cuts do not matter.
        [MethodImpl(Hot)]
        internal void Run(ulong pc, uint count)
        {
            while(count > left)
            {
                count -= left;
                Enter(left > 0 ? block.End : (uint)pc);
            }
            left -= count;
        }

        [MethodImpl(Hot)]
        private void Enter(uint address)
        {
            var isTaken = address != block.End;
            ref var next = ref isTaken ? ref block.Taken : ref block.Following;
            if(next?.Address != address)
            {
                next = Find(address);
            }
            var refill = isTaken ? block.TakenCycles : 0;
            block = next;
            left = block.Instructions;
            var stalls = block.Waits;
            var loads = block.Loads;
            for(var i = 0; i < loads.Length; i += 3)
            {
                var at = loads[i + 1];
                for(var mask = loads[i]; mask != 0; mask &= mask - 1)
                {
                    at += registers[BitOperations.TrailingZeroCount(mask)];
                }
                stalls += at >> 29 == 1 ? 0 : loads[i + 2]; // RAM is 0x20000000 to 0x3FFFFFFF
            }
            if(record?.Count > 0)
            {
                record[^2] += refill;
            }
            cycles += refill;
            Add(address, left, block.Cycles, stalls);
        }

        [MethodImpl(Hot)]
        private void Add(uint address, uint moreInstructions, uint moreCycles, uint moreWaits)
        {
            instructions += moreInstructions;
            cycles += moreCycles;
            waits += moreWaits;
            record?.AddRange(new[] { address, moreInstructions, moreCycles, moreWaits });
        }

        private Block Find(uint address)
        {
            if(!blocks.TryGetValue(address, out var found))
            {
                var memory = bus.FindMemory(address)?.RegistrationPoint.Range.EndAddress ?? address + 3;
                var code = bus.ReadBytes(address, (int)Math.Min(CodeBytes, memory + 1 - address));
                var reply = Harness.AskCost(BitConverter.GetBytes(address).Concat(code).ToArray());
                var words = MemoryMarshal.Cast<byte, uint>(reply).ToArray();
                blocks[address] = found = new Block
                {
                    Address = address, End = address + words[0], Instructions = words[1], Cycles = words[2],
                    TakenCycles = words[3], Waits = words[4], Sleeps = words[5] != 0, Loads = words[6..],
                };
            }
            return found;
        }

        private bool IsCounting => (control & 1) != 0;

        private Block block = new Block();
        private uint left, instructions, cycles, waits, control, cycleCountBase;
        private List<uint> record;
        private readonly uint* registers;
        private readonly IBusController bus;
        private readonly Dictionary<uint, Block> blocks = new Dictionary<uint, Block>();
        private readonly Stack<(Block, uint)> interrupted = new Stack<(Block, uint)>();

        private const ulong Base = 0xE0001000, CodeBytes = 4096, SupervisorCall = 2;
        private const long Control = 0, CycleCount = 4, Instructions = 0xF00, Waits = 0xF04;
        private const uint Entry = 1, Exit = 3; // in the record, in place of an address
        private const MethodImplOptions Hot = MethodImplOptions.AggressiveOptimization | MethodImplOptions.AggressiveInlining;

        private sealed class Block
        {
            public uint Address, End, Instructions, Cycles, TakenCycles, Waits;
            public bool Sleeps;
            public uint[] Loads; // in threes: a mask of registers, an offset, and waits
            public Block Taken, Following; // the latest successors
        }
    }
}
