// A student's videos, each beside the reference's.

/** @param {OpenStudent} student @param {HTMLVideoElement} video */
function commentOnMoment(student, video) {
  video.pause();
  const seconds = Math.round(video.currentTime * 10) / 10;
  askForComment(student, `${video.ariaLabel} at ${seconds} s`, { file: video.dataset.token, seconds });
}

/** @param {string} handle @param {Clip} clip @param {string} label */
function player(handle, clip, label) {
  const video = el("video", { src: addressOf("file", { student: handle, name: clip.token }), controls: true, muted: true,
    preload: clip.poster ? "none" : "metadata", ariaLabel: label });
  if (clip.poster) video.poster = addressOf("file", { student: handle, name: clip.poster });
  video.dataset.token = clip.token;
  return video;
}

/** @param {OpenStudent} student @param {Video} clip */
function videoPair(student, clip) {
  const own = player(student.handIn.student.handle, clip, clip.title);
  const model = clip.model && player("_reference", clip.model, `${clip.title}, by the reference`);
  const playBoth = () => {
    for (const video of model ? [own, model] : []) {
      video.currentTime = 0;
      video.play().catch(() => {});
    }
  };
  for (const event of ["play", "seeked", "focus"]) own.addEventListener(event, () => (student.video = own));
  const caption = el("figcaption", "row", el("b", "", clip.title), model && button("Play both", playBoth),
    button("Comment on this moment…", () => commentOnMoment(student, own)),
    !clip.poster && el("a", { href: own.src, download: clip.title }, "Download"),
    clip.failure && el("span", "broke", `Stopped early: ${clip.failure}`));
  own.onerror = () => caption.append(el("span", "broke", "The browser cannot play this file."));
  return el("div", "duo", el("figure", "", own, caption),
    model && el("figure", "", model, el("figcaption", "faint", "The reference")));
}

/** @param {OpenStudent} student @returns {Child[]} */
function videosPane(student) {
  const { videos, ownVideos } = student.handIn;
  return [el("h2", "", "Made from their code"), ...videos.map((clip) => videoPair(student, clip)),
    videos.length === 0 && el("p", "faint", "None. The class was graded with --no-videos, or there is no code to run."),
    el("h2", "", "Handed in"), ...ownVideos.map((clip) =>
      videoPair(student, { ...clip, model: videos.find(({ title }) => clip.title.toLowerCase().includes(title))?.model })),
    ownVideos.length === 0 && el("p", "faint", "None.")];
}
