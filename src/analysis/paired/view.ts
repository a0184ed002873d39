import type { Presenter } from "../../report/view.js";
import { pairedView } from "../hypotheses/view.js";
import type { PairedEntry } from "./compute.js";

export const pairedPresenter: Presenter<PairedEntry> = {
  title: "Paired children",
  view: pairedView,
};
