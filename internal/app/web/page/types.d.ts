// The JSON that the server sends, as far as the page reads it.

type Verdict = "holds" | "violated" | "unknown";
type Marking = Record<string, number>;
type Values = Record<string, string | boolean>;
type Tree = boolean | { var: string } | { number: string } | { string: string } | { op: string; args: Tree[] };

interface Condition { text: string; condition: Tree }
interface Variable { name: string; type: "int" | "rat" | "bool" | "string"; min?: string; max?: string }
interface State { state: string; marking?: Marking }
interface Entry extends State, Partial<Condition> { at_least?: Condition; at_most?: Condition }
interface Step extends State {
  action?: string;
  transition?: string;
  repeat?: number | string;
  actions?: string[];
  values: Values;
  written?: string[];
}
interface Waiting { transition: string; name: string; line?: number; needs?: Condition; lacks?: string[]; blocks?: string[] }
interface Problem extends Partial<State> {
  kind: "deadlock" | "livelock" | "dead-transition" | "improper-completion" | "unbounded";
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
interface Answer { verdict: Verdict; reason?: string; notes?: string[] }
interface Result extends Answer {
  model: string;
  property: string;
  runs: "complete" | "final";
  exact: boolean;
  scope: "all" | "reachable";
  variables: Variable[];
  map?: Entry[];
  run?: Step[];
  problems: Problem[];
  complete: boolean;
}

interface TraceStep { state?: string; values: Values }
interface Trace { name: string; proposition?: boolean; reads: string[]; steps: TraceStep[] }
interface Witness { loop: number | null; traces: Trace[] }
interface HyperResult extends Answer { systems: string[]; formula: string; witness?: Witness }

interface Arc { place: string; weight: number }
interface Transition { id: string; name: string; line: number; guard: string; in: Arc[]; out: Arc[] }
interface Info {
  model: string;
  kind: "net" | "ddsa";
  places: { id: string; name: string }[];
  transitions: Transition[];
  values: Values;
  initial: State;
  properties: string[];
  notes: string[];
  dot?: string;
}

interface Fault { message: string; file?: string; line?: number; column?: number; label?: string; excerpt?: string; marker?: string }
interface Example { name: string; title: string; kind: "check" | "hyper"; model: string; properties: string[] }
interface Saved { models: (Info | null)[]; sections: { file: string; model: number; result?: Result; error?: Fault }[] }

declare const Viz: { instance(): Promise<{ renderSVGElement(dot: string): SVGSVGElement }> };
