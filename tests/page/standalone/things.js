// What the tests of the one-file page look for, and do.

import assert from "node:assert/strict";

import { soon } from "../studio.js";

export const TITLE = "</script><img src=x onerror=alert(1)> Бой";

export const hpBox = ({ named, group }) => named("textbox", "HP", group("hero"));
export const lists = (tab, titles) =>
  soon(async () =>
    assert.deepEqual(
      await tab.named("combobox", "Project").getByRole("option").allInnerTexts(),
      titles,
    ),
  );
export const open = (tab, ...chosen) =>
  tab.page
    .locator(".project input[type=file]")
    .setInputFiles(chosen.map((it) => ({ ...it, mimeType: "" })));
