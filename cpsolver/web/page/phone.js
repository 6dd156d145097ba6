// The server's address as a QR code, if other devices can reach it.

import { openDialog } from "./dialogs.js";
import { $, fill, shape } from "./dom.js";

export function offerPhone(phone) {
  if (!phone) return;
  const { address, code, exposure } = phone;
  const dark = code.flatMap((row, y) => row.map((is, x) => (is ? `M${x} ${y}h1v1h-1z` : "")));
  const picture = { viewBox: `0 0 ${code.length} ${code.length}`, role: "img" };
  fill(
    $("phone-code"),
    shape("svg", { ...picture, "aria-label": "QR code" }, shape("path", { d: dark.join("") })),
  );
  $("phone-address").textContent = address;
  $("phone-exposure").textContent = exposure;
  $("phone-button").hidden = false;
}

$("phone-button").addEventListener("click", () => openDialog("phone"));
