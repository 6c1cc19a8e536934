// What the desk's server sends and takes, and the little that is used of two libraries.

type Section = "report" | "videos";
type Child = Node | string | false | null | undefined;

interface Who { handle: string; id: string; name: string }
interface DeskView {
  marker: string; isInstructor: boolean; title: string; reportPoints: number; hidesNames: boolean;
  section: Section; warnings: string[];
}

interface LineEdit { file: string; line: number; after: string }
interface Decision {
  kind: string; key?: string; off?: boolean; points?: number; text?: string; section?: Section;
  file?: string; line?: number; seconds?: number; markers?: string[];
}
/** Whom a decision is about, and the hand-in that the marker had before them. */
interface About { student: string; seen?: string }
interface Saved { id: string; key: string; words: string }
interface Entry { id: string; when: string; marker: string; words: string; undone: boolean; student: Who | null }
interface Standing extends Entry {
  kind: string; key: string; text: string; stale: boolean; place: string; file: string; line: number;
  seconds: number | null;
}

interface Question {
  student: Who; seen: string; max: number; kind: string; heading: string; urgency: number; routine: boolean;
  cause: string; stake: number; key?: string; readings?: { number: number; points: number }[];
}

interface Clip { token: string; poster?: string }
interface Video extends Clip { title: string; failure?: string; model?: Clip }
interface SourceFile { path: string; lines: string[]; untouched: boolean }
interface HandIn {
  student: Who; previous: string; following: string; reports: Video[]; videos: Video[]; ownVideos: Video[];
  source: SourceFile[];
}

interface Check {
  id: string; status: string; score: number; max: number;
  evidence?: { place: string; message: string; hint: string; findings: string[]; output: string };
}
interface Item { key: string; text: string; points: number; applied: boolean }
interface SectionView {
  items: Item[]; clean: boolean; marker: string; points: number | null; owner: string; holder: string;
}
interface Mark {
  seen: string; score: number | null; max: number; provisional: boolean;
  adjustments: { reason: string; points: number }[]; compileErrors: string[]; checks: Check[];
  questions: Question[]; sections: Record<Section, SectionView>; standing: Standing[]; written: string[];
  edits: LineEdit[]; phrases: { key: string; text: string }[]; history: Entry[];
}
interface Trial {
  key: string; before: number; after: number; gained: string[]; lost: string[]; compileErrors: string[];
  checks: Check[];
}

/** The student on the screen, and what the marker is in the middle of. */
interface OpenStudent {
  handIn: HandIn; mark: Mark; file: string; line: number; edits: LineEdit[]; trial: Trial | null;
  video: HTMLVideoElement | null;
}

interface Member { student: Who; lost: number; takenOutBy: string; percent: number | null; comment: string }
interface Group { key: string; task: string; title: string; text: string; hint: string; members: Member[] }
interface Progress {
  section: Section; done: number; left: number; split: string[];
  markers: { name: string; done: number; left: number; mean: number | null }[];
}
interface Views {
  desk: DeskView;
  queue: { questions: Question[] };
  students: { rows: ({ student: Who; score: number | null; provisional: boolean } & Record<Section, string>)[] };
  mistakes: { groups: Group[] };
  team: { markers: string[]; keys: Record<string, string>; progress: Progress[] };
  release: {
    students: number; held: number; unmarkedVideos: number; isCurrent: boolean;
    requests: { student: Who; key: string; when: string; text: string; answer: string; answeredBy: string }[];
    changes: { student: Who; when: string; before: string; after: string; reason: string }[];
  };
  history: { entries: Entry[]; older: number | null };
  mark: Mark;
}
interface Actions {
  decide: Saved;
  open: { handIn: HandIn; mark: Mark };
  next: { handIn?: HandIn; mark?: Mark };
  mend: Trial;
  release: { files: string[]; held: number; folder: string };
}

declare const hljs: { highlight(language: string, code: string, lenient: boolean): { value: string } };

interface PdfViewport { width: number; height: number }
interface PdfPage {
  getViewport(options: { scale: number }): PdfViewport;
  render(options: { canvasContext: CanvasRenderingContext2D | null; viewport: PdfViewport }): { promise: Promise<void> };
  getTextContent(): Promise<{ items: { str: string }[] }>;
}
interface PdfTask { promise: Promise<{ numPages: number; getPage(number: number): Promise<PdfPage> }>; destroy(): void }
declare const pdfjsLib: {
  PDFWorker: new (options: { port: Worker }) => object;
  getDocument(options: { data: ArrayBuffer; worker: object; isEvalSupported: boolean }): PdfTask;
};
