using System;
using System.Collections.Generic;

namespace Tickwell
{
    /// <summary>Decides whose pictures to load and when: the player's own, then those in view, then the nearest.</summary>
    public sealed class Loader : CoreObject
    {
        private const byte SameCamera = 0, Rectangle = 1, Frustum = 2;
        private const byte NoMore = 0, Fetch = 1, Decode = 2, Upload = 3, Release = 4;

        private readonly IPictureWorker worker;
        private readonly Dictionary<int, Picture> pictures = new Dictionary<int, Picture>();
        private readonly Writer frame = new Writer(), placements = new Writer();
        private readonly Reader reply = new Reader();

        public Loader(IPictureWorker worker, LoaderConfig config = null)
            : base(Core.Ask(0, "loader", config?.ToJson() ?? "").Int)
        {
            this.worker = worker;
        }

        /// <summary>As of the last Update.</summary>
        public LoaderStats Stats { get; private set; }

        /// <summary>Asks for an avatar's picture, in place of any that it had. The player's own loads at once.</summary>
        public void Want(int id, string url, bool own = false) =>
            Ask("want", new JsonObject().Add("id", id).Add("url", url).Add("own", own).ToString());

        /// <summary>Forgets an avatar. Its picture is released unless another shows it.</summary>
        public void Drop(int id)
        {
            Ask("drop", JsonObject.Number(id));
            pictures.Remove(id);
        }

        /// <summary>Says where an avatar is: a box that reaches its extents each way from a centre.</summary>
        public void Place(int id, float x, float y, float z, float extentX, float extentY, float extentZ)
        {
            placements.Int32(id);
            Put(placements, x, y, z);
            Put(placements, extentX, extentY, extentZ);
        }

        /// <summary>Sets the camera of a flat game.</summary>
        public void Look(float x, float y, float width, float height)
        {
            frame.Clear().Uint8(Rectangle);
            Put(frame, x, y, width);
            frame.Float32(height);
        }

        /// <summary>Sets a camera by its projection × view, column by column, and its position.</summary>
        public void Look(float[] matrix, ClipDepth depth, float eyeX, float eyeY, float eyeZ)
        {
            if (matrix.Length != 16)
            {
                throw new ArgumentException("a matrix has 16 numbers", nameof(matrix));
            }
            frame.Clear().Uint8((byte)(Frustum + (int)depth));
            foreach (float number in matrix)
            {
                frame.Float32(number);
            }
            Put(frame, eyeX, eyeY, eyeZ);
        }

        /// <summary>Hands this frame's tasks to the worker. Call it for every picture, after Look and Place.</summary>
        public void Update()
        {
            if (frame.Length == 0)
            {
                frame.Uint8(SameCamera);
            }
            frame.Bytes(placements.Buffer, placements.Length);
            placements.Clear();
            try
            {
                Core.Call(Handle, "frame", frame, reply);
            }
            finally
            {
                frame.Clear();
            }
            for (byte step = reply.Uint8(); step != NoMore; step = reply.Uint8())
            {
                Perform(step, reply.Int32());
                Core.Call(Handle, "next", null, reply);
            }
            Stats = new LoaderStats(reply);
            while (!reply.AtEnd)
            {
                pictures[reply.Int32()] = new Picture { State = (PictureState)reply.Uint8(), Job = reply.Int32() };
            }
        }

        /// <summary>An avatar's picture, as of the last Update.</summary>
        public Picture PictureOf(int id)
        {
            Picture found;
            pictures.TryGetValue(id, out found);
            return found;
        }

        /// <summary>
        /// Whether a file is a PNG, JPEG, WebP or GIF whose header gives no more than so many pixels. Ask before
        /// you decode it, since a small file can take gigabytes.
        /// </summary>
        public static bool IsWithin(byte[] file, long maxPixels = 1024 * 1024)
        {
            var request = new Writer();
            var answer = new Reader();
            request.Bytes(file, file.Length);
            try
            {
                Core.Call(0, "pictureSize", request, answer);
            }
            catch (TickwellException)
            {
                return false;
            }
            Json size = Json.Parse(answer.TextToEnd());
            return (long)size["width"].Int * size["height"].Int <= maxPixels;
        }

        /// <summary>Reports that a job's task went well.</summary>
        public void Done(int job) => Ask("done", JsonObject.Number(job));

        /// <summary>Reports trouble that may pass. The picture is tried again after a pause.</summary>
        public void Fail(int job) => Ask("fail", JsonObject.Number(job));

        /// <summary>Reports a picture that is missing, damaged or too large.</summary>
        public void Reject(int job) => Ask("reject", JsonObject.Number(job));

        /// <summary>Releases every ready picture and queues it again, as when textures were lost.</summary>
        public void Reload() => Ask("reload");

        private static void Put(Writer writer, float x, float y, float z)
        {
            writer.Float32(x);
            writer.Float32(y);
            writer.Float32(z);
        }

        private void Perform(byte step, int job)
        {
            switch (step)
            {
                case Fetch:
                    worker.Fetch(job, reply.TextToEnd());
                    break;
                case Decode:
                    worker.Decode(job);
                    break;
                case Upload:
                    worker.Upload(job);
                    break;
                case Release:
                    worker.Release(job);
                    break;
            }
        }
    }
}
