// Draws a student's PDF as pictures. Its scripts, links and forms are never brought to life.

/** @type {object | undefined} */
let pdfWorker;
/** @type {PdfTask[]} */
const pdfTasks = [];

const pdfWidth = 1400;
const pdfPagesShown = 200;

/** @param {OpenStudent} student */
function showReports(student) {
  for (const task of pdfTasks.splice(0)) task.destroy();
  const { reports, student: { handle } } = student.handIn;
  refill(byId("pane-report"), reports.length === 0 && el("p", "faint", "No PDF was handed in."), reports.map((report) => {
    const address = addressOf("file", { student: handle, name: report.token });
    const pages = el("div", "pages");
    drawPdf(address, pages).catch((error) => pages.append(el("p", "card edge poor", `This PDF cannot be shown: ${messageOf(error)}`)));
    return el("div", "", el("a", { href: address, download: report.title }, `Download ${report.title}`), pages);
  }));
}

/** Each page is drawn as it comes near. @param {string} address @param {HTMLElement} pages */
async function drawPdf(address, pages) {
  const data = await (await fetch(address)).arrayBuffer();
  if (!pages.isConnected) return;
  pdfWorker ??= new pdfjsLib.PDFWorker({ port: new Worker(addressOf("pdf.worker.js")) });
  const task = pdfjsLib.getDocument({ data, worker: pdfWorker, isEvalSupported: false });
  pdfTasks.push(task);
  const pdf = await task.promise;
  for (let number = 1; number <= Math.min(pdf.numPages, pdfPagesShown); ++number) {
    const canvas = pages.appendChild(el("canvas", { width: 21, height: 30 }));
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      watcher.disconnect();
      pdf.getPage(number).then((page) => drawPage(page, canvas))
        .catch((error) => canvas.replaceWith(el("p", "card edge poor", `Page ${number} cannot be shown: ${messageOf(error)}`)));
    }, { root: pages.closest(".pane"), rootMargin: "100% 0px" });
    watcher.observe(canvas);
  }
  if (pdf.numPages > pdfPagesShown) pages.append(el("p", "", `Download it to see all ${pdf.numPages} pages.`));
}

/** @param {PdfPage} page @param {HTMLCanvasElement} canvas */
async function drawPage(page, canvas) {
  const { width, height } = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: Math.min(pdfWidth / width, 3 * pdfWidth / height) });
  Object.assign(canvas, { width: viewport.width, height: viewport.height });
  await page.render({ canvasContext: canvas.getContext("2d"), viewport }).promise;
  // For a screen reader.
  canvas.textContent = (await page.getTextContent()).items.map((item) => item.str).join(" ");
}
