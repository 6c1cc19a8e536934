// The pages, in headless Chromium.
#include <unistd.h>

#include "grader/classroom/reports/class_page.hpp"
#include "grader/classroom/reports/student_page.hpp"
#include "grader/classroom/tests/grading_fixture.hpp"

namespace tumble {
namespace {

class Pages : public Grading {
 protected:
  /// Opens the page at a phone's width, runs `script` after its own, and gives what that `say`s.
  Words browse(const std::string& page, const std::string& script) const {
    writeFile(at("marks/probe.html"),
              "<!DOCTYPE html><script>const said = []; const say = (x) => said.push(x);"
              "onerror = say; alert = () => say('alert');</script>" +
                  page + "<script>document.body.style.width = '360px';" + script +
                  ";document.title = '<<' + said.join('|') + '>>'</script>");
    Words words{"chromium",
                "--headless",
                "--disable-gpu",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-first-run",
                "--user-data-dir=" + at("browser").string(),
                "--dump-dom",
                "file://" + at("marks/probe.html").string()};
    if (geteuid() == 0) words.emplace_back("--no-sandbox");
    const std::string dom = shell(words).output;
    const std::string opening = "<title>&lt;&lt;";
    const std::size_t start = dom.find(opening);
    if (start == std::string::npos) return {dom};
    const std::string said = dom.substr(start + opening.size());
    return split(said.substr(0, said.find("&gt;&gt;</title>")), '|');
  }
};

Result pageResult(const std::string& id, std::optional<double> score, const std::string& scene) {
  Result result;
  result.student = {id, "Student " + id};
  result.score = score;
  result.maxScore = 100;
  result.clips = {{scene, "", "", false, "", ""}};
  return result;
}

TEST_F(Pages, TheClassPageSortsFiltersAndBuildsItsWall) {
  const Assignment assignment = Assignment::load(defaultAssignment);
  Result model = pageResult("_reference", 100, "stack");
  model.clips.push_back({"bowling", "", "", false, "", ""});
  ClassPage page(assignment, model);
  page.add(pageResult("1", 100, "stack"));
  page.add(pageResult("2", {}, ""));
  page.add(pageResult("3#", 9.5, "stack"));
  page.add(pageResult("4", 80, "bowling"));
  const std::string script = R"(
    const all = (query) => [...document.querySelectorAll(query)];
    const ids = () => all('tbody tr').filter((r) => !r.hidden).map((r) => r.cells[0].textContent);
    const posters = () => all('#wall video').map((video) => video.getAttribute('poster'));
    const set = (id, value, event) => {
      document.getElementById(id).value = value;
      document.getElementById(id).dispatchEvent(new Event(event));
    };
    all('th button')[3].click(); say(ids()); say(posters());
    all('th button')[3].click(); say(ids());
    set('scene', 'bowling', 'change'); say(posters());
    set('filter', 'dent 3', 'input'); say(ids());
    say(all('.histogram b').map((bar) => bar.textContent));
    say(document.body.scrollWidth))";
  EXPECT_EQ(
      browse(page.html({}, {}), script),
      (Words{"3#,4,1,2", "_reference/videos/stack.jpg,3%23/videos/stack.jpg,1/videos/stack.jpg",
             "1,4,3#,2", "_reference/videos/bowling.jpg,4/videos/bowling.jpg", "3#",
             "1,0,0,0,0,0,0,0,1,0,1", "360"}));
}

TEST_F(Pages, TheSearchTheSortAndTheSceneOutliveAVisitToAReport) {
  const Assignment assignment = Assignment::load(defaultAssignment);
  Result model = pageResult("_reference", 100, "stack");
  model.clips.push_back({"bowling", "", "", false, "", ""});
  ClassPage page(assignment, model);
  page.add(pageResult("Zoë Sørensen", 50, "bowling"));
  page.add(pageResult("ZOE SORENSEN", 70, "stack"));
  page.add(pageResult("Zeno", 90, "bowling"));
  // The frame stands for the page as the tab loads it again.
  const std::string script = R"(
    const fresh = document.documentElement.outerHTML.replace(/<script>document.body.style[^]*/, '');
    let page = document;
    const all = (query) => [...page.querySelectorAll(query)];
    Object.assign(all('#filter')[0], {value: 'zoe sørensen '}).dispatchEvent(new Event('input'));
    Object.assign(all('#scene')[0], {value: 'bowling'}).dispatchEvent(new Event('change'));
    all('th button')[3].click();
    all('th button')[3].click();
    page = document.body.appendChild(document.createElement('iframe')).contentDocument;
    page.write(fresh);
    page.close();
    say(all('#filter')[0].value + all('#scene')[0].value);
    say(all('tbody tr').filter((row) => !row.hidden).map((row) => row.cells[3].textContent));
    say(all('#wall video')[0].getAttribute('poster')))";
  EXPECT_EQ(browse(page.html({}, {}), script),
            (Words{"zoe sørensen bowling", "70,50", "_reference/videos/bowling.jpg"}));
}

TEST_F(Pages, AFlagSaysWhatToDoAndAReportLinksToItsPdfAndTheClass) {
  put("s1", reference);
  put("s1", {{"My report.PDF", "%PDF-1.4"}, {"1 Racket_X (final).MOV", "film"}});
  grade({"s1"});
  const std::string flags = readFile(at("marks/index.html"));
  EXPECT_THAT(flags, HasSubstr("No video is named after racket-y, racket-z, "));
  EXPECT_THAT(flags, HasSubstr("add to <code>adjustments</code> in"));
  EXPECT_EQ(
      browse(readFile(at("marks/s1/report.html")),
             "document.querySelectorAll('#links a').forEach((a) => say(a.getAttribute('href')))"),
      (Words{"../index.html", "submitted/My%20report.pdf"}));
}

TEST_F(Pages, TheReportOfCheckPlotsTheErrorAndNeedsNoNetworkOrMouse) {
  FileTree files = reference;
  std::string& response = files.at("response.cpp");
  response.replace(response.find("rub(a, b, contact, push);"), 25, "");
  put("work", files);
  tumble({"check", "--solution", "work", "--only", "spheres", "--html", "marks/report.html"});
  const std::string script = R"(
    const all = (query) => [...document.querySelectorAll(query)];
    say(document.querySelector('#first a').textContent.startsWith('spheres.friction'));
    const lines = all('[id="spheres.demo.rolling"] .plot polyline');
    const end = (line) => line.points[line.points.length - 1];
    say(lines[0].points.length > 10 && Math.abs(end(lines[0]).y - end(lines[1]).y) > 20);
    say(all('[src], link, [href]:not([href^="#"], [href^="report-handout/"])').length);
    all('details').forEach((each) => { each.open = true; });
    say(all('a, summary').every((each) => (each.focus(), document.activeElement === each)));
    say(all('svg').every((each) => each.getAttribute('aria-label')));
    say(document.body.scrollWidth))";
  EXPECT_EQ(browse(readFile(at("marks/report.html")), script),
            (Words{"true", "true", "0", "true", "true", "360"}));
  const std::string handout = "report-handout/docs/handouts/rigid-bodies.html";
  EXPECT_THAT(readFile(at("marks/report.html")), HasSubstr(handout + "#spheres.friction\""));
  EXPECT_THAT(readFile(at("marks") / handout), HasSubstr("id=\"spheres.friction\""));
}

TEST_F(Pages, TheReferencePlaysBesideTheStudent) {
  Result result = pageResult("1", 100, "");
  result.clips = {{"stack", "videos/stack.mp4", "videos/stack.jpg", false, "", ""}};
  const std::string script = R"(
    HTMLMediaElement.prototype.play = async function () { say(this.getAttribute('poster')); };
    const button = document.querySelector('.pair button');
    button.focus();
    document.activeElement.click();
    say(document.body.scrollWidth))";
  const std::string page = studentPage(result, Assignment::load(defaultAssignment),
                                       {"", {"../_reference", result.clips}});
  EXPECT_EQ(browse(page, script),
            (Words{"videos/stack.jpg", "../_reference/videos/stack.jpg", "360"}));
}

TEST_F(Pages, ABlockedCheckIsFoldedAwayOnlyBesideAFailure) {
  const auto checkOf = [](const std::string& task, CheckStatus status) {
    CheckResult check;
    check.id = task + ".some";
    check.task = task;
    check.status = status;
    check.message = "evidence of " + task;
    if (status == CheckStatus::Blocked) check.blockedBy = {"base.position"};
    return check;
  };
  const auto visibleEvidence = [&](const std::vector<CheckResult>& checks) {
    Result result = pageResult("1", 0, "");
    result.checks = checks;
    return browse(
        studentPage(result, Assignment::load(defaultAssignment)),
        "new Set(document.body.innerText.match(/evidence of .*/g)).forEach((x) => say(x))");
  };
  const CheckResult blocked = checkOf("base.demo", CheckStatus::Blocked);
  EXPECT_EQ(visibleEvidence({blocked}), Words{"evidence of base.demo"});
  EXPECT_EQ(visibleEvidence({blocked, checkOf("base.position", CheckStatus::Failed)}),
            Words{"evidence of base.position"});
}

TEST_F(Pages, AResultWithoutPlotsStillOpens) {
  put("slip", withMistake());
  grade({"slip"});
  std::string stored = readFile(at("marks/slip/result.json"));
  for (const std::string key : {"\"plots\"", "\"watch\"", "\"cap\"", "\"does_not_compile\""}) {
    for (std::size_t at = 0; (at = stored.find(key)) != std::string::npos;) stored[at + 1] = '_';
  }
  const Result result = resultFromJson(stored, "result.json");
  EXPECT_EQ(result.score, 7);
  EXPECT_THAT(studentPage(result, Assignment::load(defaultAssignment)), HasSubstr("a quarter"));
}

TEST_F(Pages, ReportsLinkToAHandoutThatIsThere) {
  writeSmallClass();
  writeFile(at("course/rigid-bodies/settings.toml"), "handout_url = 'ftp.example.edu'");
  EXPECT_THAT(shell(gradeWords({"download.zip"})), endsWith(2, "must start with https://"));
  writeFile(at("course/rigid-bodies/settings.toml"), "handout_url = 'https://example.edu/h#top'");
  grade({"download.zip"});
  const std::string handout = "../_reference/docs/handouts/rigid-bodies.html";
  EXPECT_THAT(readFile(at("marks/1001/report.html")), HasSubstr(handout + "#base.inertia\""));
  EXPECT_THAT(readFile(at("marks/1001") / handout), HasSubstr("id=\"base.inertia\""));
  // The handout's scripts are deferred, so this one waits for them.
  const std::string script = R"(onload = () => {
    const links = [...document.querySelectorAll('nav a')].map((link) => link.textContent);
    const errors = document.querySelectorAll('.katex-error').length;
    document.title = `<<${links[0]}|${errors}|${document.body.scrollWidth}>>`;
  })";
  EXPECT_EQ(browse("<base href='_reference/docs/handouts/'>" + readFile(at("marks/1001") / handout),
                   script),
            (Words{"What to hand in", "0", "360"}));
  EXPECT_THAT(
      filesInArchive("marks/feedback.zip").at("Student 1_1001_assignsubmission_file_/report.html"),
      HasSubstr("href=\"https://example.edu/h#base.inertia\""));
}

TEST_F(Pages, ANameStaysTextEverywhere) {
  const std::string name = "=SUM(1,2) \"<img src=x onerror=alert(1)><script>alert(2);'";
  put(name, withMistake());
  grade({name});
  EXPECT_THAT(readFile(at("marks/grades.csv")), HasSubstr(",\"'=SUM(1,2) \"\"<img"));
  const std::string checks =
      "say(document.images.length); say(document.body.scrollWidth);"
      "say(document.body.innerText.includes('alert(2)'));"
      "say(document.body.innerText.includes('exactly a quarter'))";
  const Words expected{"0", "360", "true", "true"};
  EXPECT_EQ(browse(readFile(at("marks/index.html")), checks), expected);
  const std::string id = "=SUM(1,2) --img src=x onerror=alert(1)--script-alert(2);'";
  EXPECT_EQ(browse(readFile(at("marks") / id / "report.html"), checks), expected);
}

}  // namespace
}  // namespace tumble
