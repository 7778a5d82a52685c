// The JSON that the server sends, as far as the page reads it.

type Verdict = "holds" | "violated" | "unknown";
type Marking = Record<string, number>;
type Values = Record<string, string | boolean>;
type Tree = boolean | { var: string } | { tokens: string } | { number: string } | { string: string } | { op: string; args: Tree[] };

interface Condition { text: string; condition: Tree }
interface Variable { name: string; type: "int" | "rat" | "bool" | "string"; min?: string; max?: string; values?: string[]; date?: boolean }
interface Place { id: string; name: string; element?: string }
interface State { state: string; marking?: Marking }
interface Entry extends State, Partial<Condition> { at_least?: Condition; at_most?: Condition }
interface Step extends State {
  action?: string;
  transition?: string;
  element?: string;
  positions?: number[];
  remark?: string;
  repeat?: number | string;
  actions?: string[];
  values: Values;
  written?: string[];
}
interface Waiting { transition?: string; name: string; line?: number; needs?: Condition; lacks?: string[]; blocks?: string[] }
interface Problem extends Partial<State> {
  kind: "deadlock" | "livelock" | "dead-transition" | "improper-completion" | "unbounded" | "unsafe" | "non-finishing-transition"
    | "gap" | "possible-gap" | "lack-of-synchronisation" | "overlap" | "dead-rule";
  position?: number;
  element?: string;
  detail?: string;
  flows?: Waiting[];
  rules?: string[];
  example?: Values;
  transition?: string;
  name?: string;
  line?: number;
  when?: Condition;
  others?: number;
  waiting?: Waiting[];
  places?: string[];
  run?: Step[];
  cycle?: Step[];
}
type Branch = boolean | number;
interface Diagram {
  tests: Tree[];
  nodes: { if: number; then: Branch; else: Branch }[];
  states: Branch;
  holds?: Branch;
  at_least?: Branch;
  at_most?: Branch;
  state_names?: string[];
  /** The map as one formula, if that is short. */
  text?: string;
}
interface Table { name: string; hit_policy: string; inputs: string[]; outputs: string[]; rules: { id: string; inputs: string[]; outputs: string[] }[] }
interface Answer {
  verdict: Verdict;
  reason?: string;
  notes?: string[];
  runs?: unknown;
  version?: string;
  options?: Record<string, string | string[] | number | boolean>;
}
interface Result extends Answer {
  model: string;
  property: string;
  rule?: string;
  process?: string;
  part?: string;
  table?: Table;
  places?: Place[];
  markings?: string;
  diagram?: Diagram;
  warnings?: Problem[];
  exact: boolean;
  scope: "all" | "reachable";
  variables: Variable[];
  map?: Entry[];
  run?: Step[];
  problems: Problem[];
  complete: boolean;
}

interface TraceStep { action?: string; state?: string; values: Values }
interface Trace { name: string; proposition?: boolean; reads: string[]; steps: TraceStep[] }
interface Witness { loop: number | null; traces: Trace[] }
interface HyperResult extends Answer { systems: string[]; formula: string; witness?: Witness }

interface Arc { place: string; weight: number }
interface Transition { id: string; name: string; line: number; guard: string; in: Arc[]; out: Arc[] }
interface Info {
  model: string;
  kind: "net" | "ddsa" | "bpmn";
  places: Place[];
  transitions: Transition[];
  values: Values;
  initial: State;
  properties: string[];
  notes: string[];
  finals: State[];
  dot?: string;
  bpmn?: string;
}

interface Fault { message: string; file?: string; line?: number; column?: number; label?: string; excerpt?: string; marker?: string }
interface Progress { phase: string; count: number }
interface Section { file: string; model?: number; result?: Result; error?: Fault }
interface Saved { models: (Info | null)[]; sections: Section[]; replay?: Replay; rules?: RuleBook }
interface Example {
  name: string;
  title: string;
  kind: "check" | "hyper" | "replay" | "monitor" | "repair";
  model: string;
  properties: string[];
  log?: { name: string; text: string };
  rules?: string;
  options?: Draft["options"];
}
interface Recognition { kind: Draft["format"] | "formula" | "properties" | "rules" | "log" | "unknown" | "other"; properties?: string[] }

interface Fit { cases?: number; fits?: number }
interface Change { kind: "restrict" | "extend" | "replace" | "remove"; transition: string; name: string; line: number; was: string; guard: string; cures: string }
interface Repairs extends Answer, Fit { model: string; repairs: (Fit & { changes: Change[] })[]; files: string[] }

interface TransitionKey { name?: string; transition?: string; position?: number; element?: string }
interface Count extends TransitionKey { name: string; count: number }
interface Deviation extends Count { kind: "model" | "log" | "values" | "order" | "guard" | "bounds" | "activity"; variable?: string; first: string }
interface Cause { verdict: Verdict; heading: string; detail?: string; cases: string[] }
interface CaseRun { case: string; steps: Step[]; at: number; remarks: string[] }
interface Replay extends Answer, Record<Verdict, number> {
  model: string;
  log: string;
  process?: string;
  property: string;
  cases: number;
  events: number;
  fitting: number;
  fitness?: number;
  variables: Variable[];
  places?: Place[];
  counts: Count[];
  deviations: Deviation[];
  violations: Count[];
  causes: Cause[];
  runs: CaseRun[];
}

interface RuleCase { case: string; step?: number; deadline?: string }
interface RuleTally extends Record<Verdict, number> { rule: string; formula: string; activated?: number; violations: RuleCase[]; due: number; deadlines: RuleCase[] }
interface RuleBook extends Answer { log: string; unit: "case" | "step"; count: number; rules: RuleTally[] }

// The page's own.

/** "warned" is for an answer that holds, but for a reason that its reader should doubt. */
type Tone = Verdict | "warned";
type Task = "check" | "repair" | "replay" | "rules" | "hyper";
type Texts = Record<"model" | "property" | "formula" | "judged" | "rules", string>;
interface Log { name: string; size: number; bytes: Blob; given?: boolean }
interface Draft {
  id: string;
  /** The title of the example that it still is. */
  example?: string;
  /** The texts of the example that it began as. */
  given?: Texts;
  /** When it was last stored. */
  changed: number;
  name: string;
  format: "model" | "bpmn" | "dmn" | "system";
  lineEnd: string;
  task: Task;
  texts: Texts;
  suggestions: string[];
  options: Record<string, string | boolean>;
  log?: Log;
  /** More systems for a hyperproperty, or the decision tables that a diagram calls. */
  others: { name: string; model: string }[];
}
interface Work { signal: AbortSignal; onProgress(progress: Progress): void }

interface Label { id: string; text: string; tone: "violated" | "unknown" | "count" }
/** A way to draw a model. Its nodes have ids of its own choosing. */
interface Drawing {
  /** Why there is no picture. */
  absent?: (string | Node)[];
  legend: string;
  /** In pixels per unit. Below the readable scale, a picture scrolls instead of shrinking. */
  scales: { readable: number; full: number };
  /** These select what a label should not cover. */
  obstacles: string;
  lines: string;
  /** A state's name is in the user's own words. */
  namesStates: boolean;
  /** Changing it calls for drawing again. */
  chooser?: HTMLSelectElement;
  draw(canvas: HTMLElement): Promise<SVGSVGElement>;
  /** Returns the picture's extent, once it is on the screen. */
  measure(): DOMRect;
  node(id: string): Element | undefined;
  outlineOf(node: Element): Element[];
  tokensOf(state: Partial<State>): Map<string, number>;
  transition(key: TransitionKey): string[];
  culprits(problem: Problem): string[];
}

// The libraries that are loaded as plain scripts, as far as the page uses them.

declare const Viz: { instance(): Promise<{ renderSVGElement(dot: string): SVGSVGElement }> };

interface BpmnElement { id: string; name?: string; $type: string; $parent?: BpmnElement; participants?: { processRef?: BpmnElement }[] }
interface BpmnShape { id: string; type: string; children?: BpmnShape[]; businessObject: BpmnElement }
interface BpmnViewer {
  importXML(xml: string): Promise<unknown>;
  open(diagram: unknown): Promise<{ warnings: unknown[] }>;
  getDefinitions(): { diagrams: { plane?: { bpmnElement?: BpmnElement } }[] };
  get(service: "elementRegistry"): { getAll(): BpmnShape[]; get(id: string): BpmnShape | undefined; getGraphics(id: string): Element | undefined };
}
declare const BpmnJS: { Viewer: new (options: { container: HTMLElement; additionalModules: unknown[] }) => BpmnViewer; core: unknown; translate: unknown };
