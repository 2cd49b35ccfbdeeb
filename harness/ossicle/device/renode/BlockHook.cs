// A short way from the emulated core to the cycle counter. Renode's own block hook and register
// reads cost twice as much as running the block.
using System;
using System.Reflection;
using System.Runtime.InteropServices;
using Antmicro.Renode.Peripherals.CPU;

namespace Antmicro.Renode.Peripherals.Ossicle
{
    internal static unsafe class BlockHook
    {
        // Returns the core's registers.
        public static uint* Attach(TranslationCPU cpu, CycleCounter target)
        {
            const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Instance;
            var core = NativeLibrary.Load((string)typeof(TranslationCPU).GetField("libraryFile", Private).GetValue(cpu));
            counter = target;
            cpu.SetHookAtBlockBegin(counter.Run);
            stock = typeof(TranslationCPU).GetMethod("OnBlockBegin", Private).CreateDelegate<Func<ulong, uint, uint>>(cpu);
            var attach = NativeLibrary.GetExport(core, "renode_external_attach__FuncUInt32UInt64UInt32__OnBlockBegin");
            ((delegate* unmanaged<delegate* unmanaged<ulong, uint, uint>, void>)attach)(&OnBlock);
            return *(uint**)NativeLibrary.GetExport(core, "cpu");
        }

        // Breakpoints and address hooks need Renode's way.
        public static bool IsStock;

        [UnmanagedCallersOnly]
        private static uint OnBlock(ulong pc, uint instructions)
        {
            if(IsStock)
            {
                return stock(pc, instructions);
            }
            counter.Run(pc, instructions);
            return 1;
        }

        private static CycleCounter counter;
        private static Func<ulong, uint, uint> stock;
    }
}
