using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Networking;

namespace Tickwell.Samples
{
    /// <summary>
    /// Puts portraits on renderers, those that the camera sees first. Call Show for each player who
    /// arrives, and Hide for each who leaves.
    /// </summary>
    public sealed class PortraitLoader : MonoBehaviour, IPictureWorker
    {
        private const ulong MaxBytes = 1 << 20;

        [Tooltip("The main camera, if empty.")]
        public Camera View;
        public Texture Placeholder;

        private readonly Dictionary<int, Renderer> avatars = new Dictionary<int, Renderer>();
        private readonly Dictionary<int, Job> jobs = new Dictionary<int, Job>();
        private Loader loader;

        // Made on first use, since a domain reload drops it and another script may call first.
        private Loader Loader => loader ?? (loader = new Loader(this, new LoaderConfig { Margin = 1 }));

        public void Show(int id, string url, Renderer target, bool own = false)
        {
            avatars[id] = target;
            Loader.Want(id, url, own);
        }

        public void Hide(int id)
        {
            avatars.Remove(id);
            loader?.Drop(id);
        }

        void IPictureWorker.Fetch(int job, string url)
        {
            jobs[job] = new Job { Request = UnityWebRequest.Get(url), Fetching = true };
            jobs[job].Request.SendWebRequest();
        }

        void IPictureWorker.Decode(int job)
        {
            Job held = jobs[job];
            held.Texture = new Texture2D(2, 2);
            byte[] file = held.Request.downloadHandler.data;
            // This uploads the pixels too, and keeps no copy of them.
            if (Loader.IsWithin(file) && held.Texture.LoadImage(file, true))
            {
                Loader.Done(job);
            }
            else
            {
                Loader.Reject(job);
            }
            held.DropRequest();
        }

        void IPictureWorker.Upload(int job) => Loader.Done(job);

        void IPictureWorker.Release(int job)
        {
            jobs[job].Free();
            jobs.Remove(job);
        }

        // After Update, so that the camera and the avatars have moved.
        private void LateUpdate()
        {
            Camera view = View != null ? View : Camera.main;
            if (view != null)
            {
                Loader.Look(view);
            }
            foreach (KeyValuePair<int, Renderer> avatar in avatars)
            {
                Loader.Place(avatar.Key, avatar.Value.bounds);
            }
            foreach (KeyValuePair<int, Job> job in jobs)
            {
                ReportDownload(job.Key, job.Value);
            }
            Loader.Update();
            foreach (KeyValuePair<int, Renderer> avatar in avatars)
            {
                Picture picture = Loader.PictureOf(avatar.Key);
                avatar.Value.material.mainTexture = picture.State == PictureState.Ready ? jobs[picture.Job].Texture : Placeholder;
            }
        }

        private void ReportDownload(int job, Job held)
        {
            UnityWebRequest request = held.Request;
            if (!held.Fetching || (!request.isDone && request.downloadedBytes <= MaxBytes))
            {
                return;
            }
            held.Fetching = false;
            if (request.downloadedBytes > MaxBytes || request.responseCode == 404)
            {
                Loader.Reject(job);
            }
            else if (request.result == UnityWebRequest.Result.Success)
            {
                Loader.Done(job);
            }
            else
            {
                Loader.Fail(job);
            }
        }

        private void OnDestroy()
        {
            loader?.Dispose();
            loader = null;
            foreach (Job job in jobs.Values)
            {
                job.Free();
            }
        }

        private sealed class Job
        {
            public UnityWebRequest Request;
            public bool Fetching;
            public Texture2D Texture;

            public void DropRequest()
            {
                Request?.Dispose();
                Request = null;
            }

            public void Free()
            {
                DropRequest();
                Destroy(Texture);
            }
        }
    }
}
