#include "grader/classroom/reports/flag_kinds.hpp"

#include <array>

namespace tumble {
namespace {

constexpr std::array<FlagKind, 21> allFlagKinds{{
    {"grader_fault", "The grader failed", true,
     "They have no score. Remove the cause, and run `tumble grade` again."},
    {"unreadable", "Could not be read", true,
     "They have no score. Ask for a new file, raise the limit in `course.toml`, or give a `score` "
     "in `overrides.toml`."},
    {"not_uploaded", "Left out of the upload", true,
     "Download the worksheet again and grade with that, or type these marks into the platform."},
    {"platform_grade", "The platform has another grade", true,
     "That grade stays, and this score is left out of the upload. The desk can replace it. "
     "Or clear it there, and download the sheet again."},
    {"lateness_unknown", "May be late", true,
     "The score is held back. Give `days_late` in `overrides.toml`."},
    {"stale_decision", "A decision may no longer hold", true,
     "The score is held back. At the desk, keep or undo what was decided before the change."},
    {"report_unmarked", "The report awaits your mark", true,
     "The score is held back. Read the PDF, and give `report` in `overrides.toml`."},
    {"readings_differ", "Copies that score differently", true,
     "The score is held back. Compare the scores in the report, and give the `reading` that counts "
     "in `overrides.toml`."},
    {"several_copies", "Several copies of the solution", true,
     "The report says which copy was graded. Do nothing, unless the copies also score "
     "differently."},
    {"damaged_archive", "A damaged archive", true,
     "The code beside it was graded. If the archive may have held newer work, ask for it again."},
    {"compile_error", "Code that does not compile", true,
     "The file counted as its stub. To forgive a small slip, give points under `checks` in "
     "`overrides.toml`."},
    {"not_attempted", "No task is attempted", true,
     "They scored 0. Ask whether they handed in the kit in place of their work."},
    {"blocked", "Checks blocked by an earlier task", true,
     "These checks scored 0. Read the code, and give any points that it deserves under `checks` in "
     "`overrides.toml`."},
    {"draft", "Still a draft", true,
     "It was graded as it is. Decide whether a draft counts, and give a `score` in "
     "`overrides.toml` if it does not."},
    {"late", "Late", false,
     "The penalty in `settings.toml`, if any, has been applied. For an extension, give `days_late` "
     "in `overrides.toml`."},
    {"old_kit", "Worked in an older kit", false,
     "They were graded with the present one. See whether the fix that they missed cost them "
     "points."},
    {"video_fault", "A video could not be made", false,
     "The score stands. Run `tumble doctor`, and then `tumble grade` again."},
    {"simulation_broke", "A simulation broke", false,
     "The score stands. The last frame of the video gives the cause."},
    {"no_report", "No PDF report", false,
     "This costs no points. For a penalty, add to `adjustments` in `overrides.toml`."},
    {"videos_missing", "Some required videos are missing", false,
     "Look at their files, as a video may have another name. This costs no points. For a penalty, "
     "add to `adjustments` in `overrides.toml`."},
    {"no_video", "No video of their own", false,
     "This costs no points. For a penalty, add to `adjustments` in `overrides.toml`."},
}};

}  // namespace

std::span<const FlagKind> flagKinds() {
  return allFlagKinds;
}

}  // namespace tumble
