// Renode's GDB stub on a loopback socket. Its own StartGdbServer listens on every interface.
using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Reflection;
using System.Threading;
using Antmicro.Renode.Core;
using Antmicro.Renode.Exceptions;
using Antmicro.Renode.Peripherals.CPU;
using Antmicro.Renode.Utilities;
using Antmicro.Renode.Utilities.GDB;

namespace Antmicro.Renode.Ossicle
{
    public static class LoopbackGdb
    {
        // Returns the port, which the system picks if 0 is asked for.
        public static string ServeGdbOnLoopback(this IMachine machine, int port)
        {
            var socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
            socket.NoDelay = true;
            try
            {
                socket.Bind(new IPEndPoint(IPAddress.Loopback, port));
                socket.Listen(1);
            }
            catch(SocketException error)
            {
                socket.Dispose();
                return error.Message;
            }

            // The provider has no way to take an address, so it is handed the bound socket.
            const BindingFlags hidden = BindingFlags.NonPublic | BindingFlags.Instance;
            var provider = new SocketServerProvider(false);
            typeof(SocketServerProvider).GetField("server", hidden).SetValue(provider, socket);
            var listen = typeof(SocketServerProvider).GetMethod("ListenerThreadBody", hidden);

            // A new stub halts the core, so it waits for the first client.
            GdbStub stub = null;
            var cpus = machine.SystemBus.GetCPUs().OfType<ICpuSupportingGdb>().ToList();
            provider.ConnectionAccepted += _ => stub = stub ?? new GdbStub(machine, cpus, provider);
            new Thread(() => listen.Invoke(provider, null)) { IsBackground = true }.Start();
            return "port " + provider.Port;
        }
    }
}
