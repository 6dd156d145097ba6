// Each module looks after one part of the page, and redraws it when the game changes.
// They are told in this order: the board is there before anything is previewed on it, and old
// conditions are gone before the next question is asked. The rest is drawn while that is solved.

import "./board.js";
import "./conditions.js";
import "./keys.js";
import "./rack.js";
import { setLimits } from "./answers.js";
import "./players.js";
import "./amending.js";
import "./inference.js";
import "./recount.js";
import "./screenshot.js";
import "./turns.js";
import "./undo.js";
import "./unseen.js";
import "./variation.js";
import "./words.js";
import { openDialog } from "./dialogs.js";
import { $ } from "./dom.js";
import { game, refresh } from "./game.js";
import { openFirst } from "./games.js";
import { tell } from "./notices.js";
import { offerPhone } from "./phone.js";
import { offerPractice } from "./practice.js";
import { showTerms } from "./question.js";
import { call, onReturn } from "./server.js";
import { offerRules } from "./settings.js";

$("help-button").addEventListener("click", () => openDialog("help"));
document.addEventListener("visibilitychange", () => game && !document.hidden && refresh());
onReturn(() => (game ? (tell(), refresh()) : location.reload()));

// Enter makes turns and starts games, so holding it must not repeat it.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !event.repeat) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

try {
  const settings = await call("settings");
  offerRules(settings.rules);
  showTerms(settings.terms);
  setLimits(settings);
  offerPractice(settings);
  offerPhone(settings.phone);
  await openFirst();
} catch (error) {
  tell(error);
}
