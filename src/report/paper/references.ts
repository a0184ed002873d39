// The works that a methods paragraph may cite. A DOI is given only where it was checked.
import { latex } from "../render/latex-text.js";

interface Article {
  /** Each as "Family, Given". */
  authors: string[];
  year: number;
  title: string;
  journal: string;
  volume?: number;
  number?: string;
  pages?: string;
  doi?: string;
}

const JASA = "Journal of the American Statistical Association";

const ARTICLES = {
  cameron2011: {
    authors: ["Cameron, A. Colin", "Gelbach, Jonah B.", "Miller, Douglas L."],
    year: 2011,
    title: "Robust inference with multiway clustering",
    journal: "Journal of Business & Economic Statistics",
    volume: 29,
    number: "2",
    pages: "238–249",
    doi: "10.1198/jbes.2010.07136",
  },
  clopper1934: {
    authors: ["Clopper, C. J.", "Pearson, E. S."],
    year: 1934,
    title: "The use of confidence or fiducial limits illustrated in the case of the binomial",
    journal: "Biometrika",
    volume: 26,
    number: "4",
    pages: "404–413",
    doi: "10.1093/biomet/26.4.404",
  },
  efron1979: {
    authors: ["Efron, Bradley"],
    year: 1979,
    title: "Bootstrap methods: Another look at the jackknife",
    journal: "The Annals of Statistics",
    volume: 7,
    number: "1",
    pages: "1–26",
    doi: "10.1214/aos/1176344552",
  },
  efron1987: {
    authors: ["Efron, Bradley"],
    year: 1987,
    title: "Better bootstrap confidence intervals",
    journal: JASA,
    volume: 82,
    number: "397",
    pages: "171–185",
    doi: "10.1080/01621459.1987.10478410",
  },
  hartigan1969: {
    authors: ["Hartigan, J. A."],
    year: 1969,
    title: "Using subsample values as typical values",
    journal: JASA,
    volume: 64,
    pages: "1303–1317",
  },
  he2026: {
    authors: ["He, Rong"],
    year: 2026,
    title: "Does failure feedback direct agent self-modification?",
    journal: "arXiv preprint arXiv:2610.14662",
  },
  holm1979: {
    authors: ["Holm, Sture"],
    year: 1979,
    title: "A simple sequentially rejective multiple test procedure",
    journal: "Scandinavian Journal of Statistics",
    volume: 6,
    number: "2",
    pages: "65–70",
  },
  johnson1978: {
    authors: ["Johnson, Norman J."],
    year: 1978,
    title: "Modified t tests and confidence intervals for asymmetrical populations",
    journal: JASA,
    volume: 73,
    number: "363",
    pages: "536–544",
  },
  mantel1959: {
    authors: ["Mantel, Nathan", "Haenszel, William"],
    year: 1959,
    title: "Statistical aspects of the analysis of data from retrospective studies of disease",
    journal: "Journal of the National Cancer Institute",
    volume: 22,
    number: "4",
    pages: "719–748",
    doi: "10.1093/jnci/22.4.719",
  },
  mcnemar1947: {
    authors: ["McNemar, Quinn"],
    year: 1947,
    title:
      "Note on the sampling error of the difference between correlated proportions or percentages",
    journal: "Psychometrika",
    volume: 12,
    number: "2",
    pages: "153–157",
    doi: "10.1007/BF02295996",
  },
  phipson2010: {
    authors: ["Phipson, Belinda", "Smyth, Gordon K."],
    year: 2010,
    title:
      "Permutation p-values should never be zero: Calculating exact p-values when permutations are randomly drawn",
    journal: "Statistical Applications in Genetics and Molecular Biology",
    volume: 9,
    number: "1",
    doi: "10.2202/1544-6115.1585",
  },
  schuirmann1987: {
    authors: ["Schuirmann, Donald J."],
    year: 1987,
    title:
      "A comparison of the two one-sided tests procedure and the power approach for assessing the equivalence of average bioavailability",
    journal: "Journal of Pharmacokinetics and Biopharmaceutics",
    volume: 15,
    number: "6",
    pages: "657–680",
    doi: "10.1007/BF01068419",
  },
  welch1947: {
    authors: ["Welch, B. L."],
    year: 1947,
    title:
      "The generalization of 'Student's' problem when several different population variances are involved",
    journal: "Biometrika",
    volume: 34,
    number: "1–2",
    pages: "28–35",
  },
} satisfies Record<string, Article>;

/** "software" is this tool. */
export type ReferenceKey = keyof typeof ARTICLES | "software";

/** As CITATION.cff has them. */
export const SOFTWARE = {
  author: "The directedness authors",
  year: 2026,
  title: "directedness: Test whether failure feedback directs a self-improving agent",
};

/** The prefix keeps these keys apart from those of the author's own bibliography. */
export function citationKey(key: ReferenceKey): string {
  return `directedness-${key}`;
}

export function bibtexEntry(key: ReferenceKey, version: string): string {
  if (key === "software") {
    return entry("misc", key, {
      author: `{${SOFTWARE.author}}`,
      title: `{${SOFTWARE.title}}`,
      year: SOFTWARE.year,
      note: `Software, version ${latex(version)}`,
    });
  }
  const { authors, title, journal, number, pages, ...others }: Article = ARTICLES[key];
  return entry("article", key, {
    author: authors.join(" and "),
    // The inner braces keep a style from changing the case.
    title: `{${latex(title).replace(/(?<= )'/, "`")}}`,
    journal: latex(journal),
    number: number && latex(number),
    pages: pages && latex(pages),
    ...others,
  });
}

function entry(
  type: string,
  key: ReferenceKey,
  fields: Record<string, string | number | undefined>,
): string {
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined ? [] : `  ${name} = {${value}},\n`,
  );
  return `@${type}{${citationKey(key)},\n${lines.join("")}}\n`;
}

/** "Holm, 1979". */
export function authorAndYear(key: ReferenceKey): string {
  if (key === "software") return `${SOFTWARE.author}, ${SOFTWARE.year}`;
  const { authors, year } = ARTICLES[key];
  const families = authors.map((author) => author.split(",")[0]!);
  return `${families.length > 2 ? `${families[0]} et al.` : families.join(" and ")}, ${year}`;
}

/** An item of a list of references, in plain text. */
export function referenceText(key: ReferenceKey, version: string): string {
  if (key === "software") {
    return `${SOFTWARE.author} (${SOFTWARE.year}). ${SOFTWARE.title}. Software, version ${version}.`;
  }
  const { authors, year, title, journal, volume, number, pages, doi }: Article = ARTICLES[key];
  const issue = volume === undefined ? "" : ` ${volume}${number ? `(${number})` : ""}`;
  const source = `${journal}${issue}${pages ? `, ${pages}` : ""}.${doi ? ` doi:${doi}` : ""}`;
  return `${authors.join("; ")} (${year}). ${title.replace(/(?<!\?)$/, ".")} ${source}`;
}
