// The pipes to the harness. A message is a letter, a 32-bit length and the payload; link.py is
// the other end.
using System;
using System.Collections.Concurrent;
using System.Diagnostics;
using System.IO;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Antmicro.Renode.Core;
using Antmicro.Renode.UserInterface;
using Microsoft.Win32.SafeHandles;
using Monitor = Antmicro.Renode.UserInterface.Monitor;

namespace Antmicro.Renode.Peripherals.Ossicle
{
    public static class Harness
    {
        public static void ConnectHarness(this Emulation _, int inputFd, int outputFd)
        {
            monitor = (Monitor)ObjectCreator.Instance.GetSurrogate(typeof(Monitor));
            output = Open(outputFd, FileAccess.Write);
            var input = new BinaryReader(Open(inputFd, FileAccess.Read));
            new Thread(() => Serve(input)) { IsBackground = true }.Start();
            Send('V', Encoding.UTF8.GetBytes(EmulationManager.Instance.VersionString));
        }

        internal static void Send(char kind, byte[] payload)
        {
            lock(output)
            {
                output.WriteByte((byte)kind);
                output.Write(BitConverter.GetBytes(payload.Length));
                output.Write(payload);
                output.Flush();
            }
        }

        internal static byte[] AskCost(byte[] addressAndCode)
        {
            Send('B', addressAndCode);
            return costs.Take();
        }

        // Holds virtual time until there are bursts to deliver. Commands may need to pause the
        // machine, so it gives up for them, and in a while if a user may send some.
        internal static byte[] AwaitBursts()
        {
            lock(gate)
            {
                while(bursts == null)
                {
                    var patience = isInCommand ? 1 : isInteractive ? 20 : Timeout.Infinite;
                    if(!System.Threading.Monitor.Wait(gate, patience))
                    {
                        return null;
                    }
                }
                var taken = bursts;
                bursts = null;
                return taken;
            }
        }

        internal static Lockstep Lockstep;

        private static Stream Open(int fd, FileAccess access)
        {
            return new FileStream(new SafeFileHandle((IntPtr)fd, false), access);
        }

        private static void Serve(BinaryReader input)
        {
            try
            {
                while(true)
                {
                    Dispatch((char)input.ReadByte(), input.ReadBytes(input.ReadInt32()));
                }
            }
            catch(IOException)
            {
                Process.GetCurrentProcess().Kill(); // the harness is gone
            }
        }

        private static void Dispatch(char kind, byte[] payload)
        {
            var text = kind == 'X' || kind == 'B' ? null : Encoding.UTF8.GetString(payload);
            switch(kind)
            {
            case 'X':
                Update(() => bursts = payload);
                break;
            case 'B':
                costs.Add(payload);
                break;
            case 'I':
                Update(() => BlockHook.IsStock = isInteractive = true);
                break;
            case 'M':
                Run(reply => monitor.Parse(text, reply));
                break;
            case 'P':
                Update(() => (bursts, isInteractive) = (null, false));
                Run(reply => monitor.TryLoadPlatform(text, reply));
                break;
            case 'T':
                Send('T', Lockstep.Counter.Record(text == "on"));
                break;
            }
        }

        private static void Update(Action change)
        {
            lock(gate)
            {
                change();
                System.Threading.Monitor.PulseAll(gate);
            }
        }

        private static void Run(Action<CommandInteractionEater> command)
        {
            Update(() => isInCommand = true);
            Task.Run(() =>
            {
                var reply = new CommandInteractionEater();
                var console = monitor.Interaction;
                monitor.Interaction = reply;
                try
                {
                    command(reply);
                }
                catch(Exception error)
                {
                    reply.WriteError(error.GetBaseException().Message);
                }
                monitor.Interaction = console;
                Update(() => isInCommand = false);
                var text = reply.HasError ? reply.GetError() : reply.GetContents();
                Send(reply.HasError ? 'E' : 'M', Encoding.UTF8.GetBytes(text));
            });
        }

        private static Monitor monitor;
        private static Stream output;
        private static byte[] bursts;
        private static bool isInCommand, isInteractive;
        private static readonly object gate = new object();
        private static readonly BlockingCollection<byte[]> costs = new BlockingCollection<byte[]>();
    }
}
