// One button starts a student's video and the reference's from the same moment.
for (const pair of document.querySelectorAll('.pair')) {
  const videos = [...pair.querySelectorAll('video')];
  const button = pair.querySelector('button');
  if (!button) continue;
  button.hidden = false;
  button.addEventListener('click', () => {
    for (const video of videos) {
      video.currentTime = 0;
      video.play().catch(() => {});
    }
  });
}
