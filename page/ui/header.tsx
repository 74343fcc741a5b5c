// The bar over every screen, and the notices that are about the studio as a whole.

import type { ComponentChildren } from "preact";

import { isDark, toggleLanguage, toggleTheme } from "../preferences";
import { say } from "../say";
import { connection } from "../session/host";
import { isFull } from "../store";
import { Sign, SignButton, Worded } from "./widgets";

export function Notice({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div class="notice" role="alert">
      <p>
        <Worded text={text} />
      </p>
      {children}
    </div>
  );
}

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
          text={say(
            "The studio has stopped. Start `oddsmith studio` again, and open the address that it prints in this tab. Unsaved work comes back.",
          )}
        />
      )}
      {isFull.value && (
        <Notice
          text={say(
            "The browser's storage is full, so unsaved work lasts only while this tab is open. Save it before you close the tab.",
          )}
        />
      )}
    </>
  );
}
