// The bar over every screen, and the notices that are about the studio as a whole.

import type { ComponentChildren } from "preact";

import { isDark, toggleLanguage, toggleTheme } from "../preferences";
import { ArrivalNotice } from "../project/arrival";
import { say } from "../say";
import { connection } from "../session/carrier";
import { isFull } from "../store";
import { Notice, Sign, SignButton } from "./widgets";

export function Header({
  canGoBack,
  children,
}: {
  canGoBack?: boolean;
  children?: ComponentChildren;
}) {
  const other = say("other language::Switch to Russian");
  return (
    <>
      <header>
        {canGoBack ? (
          <a href="#" class="back">
            <Sign name="back" />
            <span>{say("Start")}</span>
          </a>
        ) : (
          <span class="brand">oddsmith</span>
        )}
        {children ?? <span class="gap" />}
        <button type="button" class="signed language" title={other} onClick={toggleLanguage}>
          {say("other language::RU")}
        </button>
        <SignButton
          sign="theme"
          label={isDark.value ? say("Light theme") : say("Dark theme")}
          onClick={toggleTheme}
        />
      </header>
      {connection.value === "lost" && (
        <Notice
          text={
            IS_STANDALONE
              ? say(
                  "This browser can't run the studio, or the file is damaged. It needs Chrome 111, Firefox 115 or Safari 16.4, or later.",
                )
              : say(
                  "The studio has stopped. Start `oddsmith studio` again, and open the address that it prints in this tab. Unsaved work comes back.",
                )
          }
        />
      )}
      {isFull.value && (
        <Notice
          text={
            IS_STANDALONE
              ? say(
                  "The browser's storage is full or turned off, so your latest work lasts only while this tab is open. Before you close it, save a zip, or delete a project to make room.",
                )
              : say(
                  "The browser's storage is full, so unsaved work lasts only while this tab is open. Save it before you close the tab.",
                )
          }
        />
      )}
      <ArrivalNotice />
    </>
  );
}
