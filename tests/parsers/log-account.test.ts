import fc from "fast-check";
import { expect, test } from "vitest";
import { LogAccount } from "../../src/parsers/log-account.js";

function closed(fill: (account: LogAccount) => void) {
  const account = new LogAccount("log.json");
  const warnings: string[] = [];
  fill(account);
  const result = account.close((code, _, detail) => warnings.push(`${code} ${detail}`));
  return { ...result, warnings };
}

test("an account warns exactly when its records don't add up", () => {
  const amount = fc.integer({ min: 0, max: 3 });
  fc.assert(
    fc.property(amount, amount, amount, (found, used, dropped) => {
      const { warnings } = closed((account) => {
        account.found("rows", found);
        account.used("rows", used);
        account.leftOut("rows", "blank", dropped);
      });
      expect(warnings).toHaveLength(found === used + dropped ? 0 : 1);
    }),
  );
});

test("a stated total is checked up to rounding, and a missing one not at all", () => {
  const { totalsChecked, differences, warnings } = closed((account) => {
    account.reconcile("the mean", 0.3333333, 1 / 3);
    account.reconcile("the best", "a", "a");
    account.reconcile("the errors", undefined, 2);
    account.reconcile("the rows", 5_000_001, 5_000_000);
  });
  expect(totalsChecked).toBe(3);
  expect(differences).toEqual([{ what: "the rows", stated: 5_000_001, read: 5_000_000 }]);
  expect(warnings).toEqual([expect.stringMatching(/^log-totals-differ .*5000001.*5000000/)]);
});
