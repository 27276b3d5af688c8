using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;
using Tickwell;
#if HORDE
using Tickwell.Games.Horde;
using GameSession = Tickwell.Games.Horde.HordeSession;
#else
using Tickwell.Games.Tanks;
using GameSession = Tickwell.Games.Tanks.TanksSession;
#endif

/// <summary>Plays a game offline at a screen's pace, and times each Update.</summary>
public static class Frames
{
    private const int WarmUp = 300, Pause = 7;

    public static void Main(string[] arguments)
    {
        int count = int.Parse(arguments[0]);
        var session = new GameSession(new Client(), new Options { Mode = Mode.Offline });
        List<double> reading = new List<double>(count), stepping = new List<double>(count);
        long allocated = 0;
        for (int frame = -WarmUp; frame < count && session.Phase != Phase.Ended; frame++)
        {
            Thread.Sleep(Pause);
            int tick = session.Tick;
            long bytes = GC.GetAllocatedBytesForCurrentThread(), began = Stopwatch.GetTimestamp();
            session.Update(new Controls { Fire = true });
            double milliseconds = MillisecondsSince(began);
            if (frame >= 0)
            {
                allocated += GC.GetAllocatedBytesForCurrentThread() - bytes;
                (session.Tick == tick ? reading : stepping).Add(milliseconds);
            }
        }
        var asking = new List<double>();
        for (int call = 0; call < count / 3; call++)
        {
            Thread.Sleep(Pause);
            long began = Stopwatch.GetTimestamp();
            session.GetStats();
            asking.Add(MillisecondsSince(began));
        }
        if (session.Error != null || !session.HasWorld)
        {
            throw new InvalidOperationException("there is no world", session.Error);
        }
        Console.WriteLine($"reading a frame's state:             {Spread(reading)} (target for tanks: under 0.1 ms)");
        Console.WriteLine($"the same, with a tick and its bots:  {Spread(stepping)}");
        Console.WriteLine($"a call that reads no state:          {Spread(asking)}");
        Console.WriteLine($"allocated in C#, all frames together: {allocated} bytes (target: next to nothing)");
    }

    private static double MillisecondsSince(long began) => 1000.0 * (Stopwatch.GetTimestamp() - began) / Stopwatch.Frequency;

    private static string Spread(List<double> times)
    {
        times.Sort();
        return $"median {times[times.Count / 2]:F3} ms, p99 {times[times.Count * 99 / 100]:F3} ms";
    }
}
