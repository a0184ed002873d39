// Every analysis of the results as a section: its view, named and numbered.
import type { CoreResults, AnyEntry } from "../../engine/core-results.js";
import type { Status } from "../../model/provenance.js";
import { wordsOf } from "../../model/system-words.js";
import { describeLevels } from "../../model/text.js";
import type { Table } from "../document.js";
import { figuresOf } from "../figures/catalogue.js";
import type { Figure, Panel } from "../figures/plot.js";
import { namerOf } from "../paper/table-labels.js";
import type { Presentation } from "../presentation.js";
import { runLabel, withPooledRows } from "../row-labels.js";
import { markTables, simulatedMark } from "../simulated-mark.js";
import type { Finding, Opening, Presenter, View } from "../view.js";
import { withTermsExplained } from "./column-terms.js";
import { revisionPanel } from "./revision-panel.js";
import { departureOf } from "./status-marks.js";

export interface Section
  extends
    Required<Omit<View, "panels" | "opening" | "unanswerable" | "onlyLine">>,
    Pick<View, "onlyLine">,
    Required<Omit<Opening, "read">>,
    Pick<Opening, "read"> {
  /** Absent for the hypotheses, which are one section together. */
  entry?: AnyEntry;
  /** The analysis's title, with what the plan says of it. */
  name: string;
  /** Its question, with what the plan says of it, and the id of that heading. */
  heading: string;
  anchor: string;
  /** What tells its rows in the opening from those of another analysis. */
  detail?: string;
  /** Its place among the analyses of its kind, from 0. */
  position: number;
  /** Whether the opening speaks for it. */
  hasOpening: boolean;
  /** False where the data can't answer. */
  applies: boolean;
  usesDraw: boolean;
  /** The codes of the warnings that stand in it. */
  cautions: string[];
  panels: Panel[];
}

/** What tells a section from the others. */
interface Identity {
  id: string;
  kind: string;
  presenter: Omit<Presenter<AnyEntry>, "view">;
  status?: Status;
  detail?: string;
  /** Follows the title of the section and of each of its tables. */
  qualifier: string;
  /** Its place among the analyses of its kind, from 0. */
  position: number;
  /** What its panels show that is not pre-specified. */
  departure?: string;
  /** The same, for a panel that pools its groups. */
  pooledDeparture?: string;
}

const HYPOTHESES: Identity = {
  id: "hypotheses",
  kind: "hypotheses",
  presenter: { title: "Hypotheses", cautions: ["unbalanced-units", "scored-not-viable"] },
  qualifier: "",
  position: 0,
};

export function sectionsOf({ results, presenters, hypotheses }: Presentation): Section[] {
  const sections = results.analyses.map((entry): Section => {
    const presenter = presenters.get(entry.kind)!;
    const identity = {
      id: entry.id,
      kind: entry.kind,
      presenter,
      status: entry.status,
      detail: detailOf(entry, results),
      qualifier: qualifierOf(entry, results),
      position: results.analyses.filter(({ kind }) => kind === entry.kind).indexOf(entry),
      departure: departureOf([entry], results),
      pooledDeparture: departureOf(
        [{ ...entry, status: entry.pooledStatus ?? entry.status }],
        results,
      ),
    };
    return { entry, ...sectionOf(presenter.view(entry, results), identity, results) };
  });
  if (!hypotheses) return sections;
  const departure = departureOf(results.hypotheses!, results);
  return [sectionOf(hypotheses, { ...HYPOTHESES, departure }, results), ...sections];
}

/** The report's figures. It throws if the plan's settings for a figure don't fit the results. */
export function figuresIn(
  presentation: Presentation,
  sections: readonly Section[] = sectionsOf(presentation),
): Figure[] {
  const { results } = presentation;
  const settings = results.figures ?? [];
  const panels = sections.flatMap((section) => section.panels);
  const revision = revisionPanel(presentation);
  if (revision) panels.unshift(revision);
  const runs = results.runs.map((run) => runLabel(run, results.runs.length));
  return figuresOf(panels, settings, { mark: simulatedMark(results), style: results.style, runs });
}

/** " (main; viable = true; pre-specified)", or as much of that as applies. */
function qualifierOf({ id, kind, where, status }: AnyEntry, { provenance }: CoreResults): string {
  const details = [
    id !== kind && id,
    describeLevels(where ?? {}),
    provenance?.lock && status,
  ].filter(Boolean);
  return details.length > 0 ? ` (${details.join("; ")})` : "";
}

/** Its filter, and its id if the plan has another analysis of its kind. */
function detailOf({ id, kind, where }: AnyEntry, results: CoreResults): string | undefined {
  const hasSiblings = results.analyses.filter((entry) => entry.kind === kind).length > 1;
  const details = [hasSiblings && id, describeLevels(where ?? {})].filter(Boolean);
  return namerOf(results)(details.join("; ")) || undefined;
}

/** Drops what is empty, and marks the rest if the data is simulated. */
function sectionOf(view: View, identity: Identity, results: CoreResults): Section {
  const panels = view.panels.filter((panel) => panel !== undefined);
  const { presenter, qualifier, position, status } = identity;
  const tables = view.tables.map((table) =>
    withTermsExplained(withPooledRows(table, results.runs), wordsOf(results.runs)),
  );
  return {
    name: presenter.title + qualifier,
    heading: (presenter.question ?? presenter.title) + qualifier,
    anchor: `about-${numbered(identity.kind, position)}`,
    detail: identity.detail,
    position,
    hasOpening: view.opening !== undefined || view.unanswerable === true,
    applies: !view.unanswerable,
    onlyLine: view.onlyLine,
    usesDraw: presenter.usesDraw ?? false,
    cautions: presenter.cautions ?? [],
    findings: findingsOf(view, presenter.question ?? presenter.title).map((finding) => ({
      status,
      ...finding,
    })),
    read: view.opening?.read,
    next: view.opening?.next ?? [],
    byRun: view.opening?.byRun ?? [],
    methods: [presenter.methods ?? [], view.methods ?? []].flat(),
    briefTables: view.briefTables ?? (view.opening ? 0 : (view.headlines ?? 1)),
    answer: view.answer,
    advice: view.advice ?? [],
    scope: view.scope ?? [],
    headlines: view.headlines ?? 1,
    tables: markTables(namedTables(tables, identity), results),
    listings: markTables(namedTables(view.listings ?? [], identity), results),
    panels: panels.map((panel) => ({
      ...panel,
      name: `${identity.id}/${panel.name}`,
      figure: numbered(panel.figure, position),
      departure: panel.poolsGroups ? identity.pooledDeparture : identity.departure,
    })),
  };
}

/** An analysis that the data can't answer has no section, so its row must say why. */
function findingsOf({ opening, unanswerable, answer }: View, question: string): Finding[] {
  if (opening) return opening.findings;
  return unanswerable ? [{ question, answer: "cant-tell", words: "", sentence: answer }] : [];
}

function namedTables(tables: readonly Table[], { qualifier, position }: Identity): Table[] {
  return tables
    .filter(({ rows }) => rows.length > 0)
    .map((table) => ({
      ...table,
      id: numbered(table.id, position),
      title: table.title + qualifier,
    }));
}

/** Files are numbered by position, since a plan's ids must not decide where anything is written. */
function numbered(name: string, position: number): string {
  return position === 0 ? name : `${name}-${position + 1}`;
}
