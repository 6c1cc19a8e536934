#include "grader/classroom/grading/small_videos.hpp"

#include <algorithm>

namespace tumble {
namespace {

void shrink(const fs::path& video, const fs::path& small) {
  PendingFile pending(small);
  // clang-format off
  const Finished finished = run({{
      "ffmpeg", "-nostdin", "-loglevel", "error", "-threads", "1", "-skip_loop_filter", "all",
      "-i", "file:" + video.string(), "-vf", "fps=15,scale=448:252:flags=area",
      "-c:v", "libx264", "-preset", "veryfast", "-crf", "30", "-threads", "1",
      "-movflags", "+faststart", "-f", "mp4", "file:" + pending.path().string()}});
  // clang-format on
  if (finished.exitCode == 0) pending.commit();
}

}  // namespace

std::map<std::string, fs::path> smallVideos(const ResultsFolder& folder, const Result& result,
                                            std::uint64_t bytes) {
  const fs::path store = folder.smallVideosOf(result.student.id);
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(store, absent)) {
    if (std::ranges::count(result.clips, entry.path().stem().string(), &Clip::hash) == 0)
      fs::remove(entry);
  }
  std::map<std::string, fs::path> videos;
  for (const Clip& clip : result.clips) {
    const fs::path small = store / (clip.hash + ".mp4");
    if (!exists(small) && bytes > 0 && findProgram("ffmpeg")) {
      shrink(folder.folderOf(result.student.id) / clip.file, small);
    }
    if (!exists(small) || file_size(small) > bytes) continue;
    bytes -= file_size(small);
    videos[clip.scene] = small;
  }
  return videos;
}

}  // namespace tumble
