// A buddy sheet's file is sent as it is, since only the server knows every way that it may have been saved.
import { announce, on } from "../js/lib/events.js";
import { toast } from "../js/lib/toast.js";

on("change", "[data-sheet-file]", async (picker) => {
  const [body] = picker.files;
  if (!body) return;
  const headers = { "Content-Type": "application/octet-stream" };
  const response = await fetch(picker.dataset.sheetFile, { method: "POST", body, headers }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  picker.value = "";
  if (!response?.ok) toast(answer?.message ?? document.body.dataset.unreachable);
  else if (picker.dataset.opens) location.assign(picker.dataset.opens + answer.id);
  else announce("accepted", {});
});
