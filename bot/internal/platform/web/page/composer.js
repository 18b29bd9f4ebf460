// The text field. What is typed there outlasts a reload, and an edit of an
// earlier message, which borrows the field.

import { $ } from "./view.js";

// fresh is the new message being typed. With editing, the ID of a sent one, the
// field holds edited instead.
let state = { fresh: "", editing: "", edited: "" };

function show() {
  $("pending").hidden = !state.editing;
  $("text").value = state.editing ? state.edited : state.fresh;
  keep();
}

function keep() {
  state[state.editing ? "edited" : "fresh"] = $("text").value;
  sessionStorage.setItem("composer", JSON.stringify(state));
  localStorage.setItem("composer", JSON.stringify(state));
  // A long line wraps, so only the browser can tell how tall the text is.
  $("text").style.height = "auto";
  $("text").style.height = `${$("text").scrollHeight}px`;
}

export function edit({ id, text }) {
  keep();
  if (state.editing !== id) state = { ...state, editing: id, edited: text };
  show();
  $("text").focus();
}

function endEdit() {
  state = { ...state, editing: "", edited: "" };
  show();
}

// start calls send(text, { file, id }) for each message, where id is that of an edited one.
export function start(send) {
  // A file goes at once, with what is typed as its caption.
  const submit = (file) => {
    const text = $("text").value.trimEnd();
    if (file && state.editing) return send("", { file });
    if (file || text) send(text, { file, id: state.editing || undefined });
    if (!state.editing) state.fresh = "";
    endEdit();
  };
  const submitFile = (event, [file]) => {
    if (!file) return;
    event.preventDefault();
    submit(file);
  };

  $("composer").onsubmit = (event) => { event.preventDefault(); submit(); };
  $("cancel").onclick = endEdit;
  $("attach").onclick = () => $("file").click();
  $("file").onchange = (event) => { submitFile(event, $("file").files); $("file").value = ""; };
  $("text").oninput = keep;
  $("text").onkeydown = (event) => {
    // Puzzles have many lines, so Enter alone sends only a command that takes none.
    const whole = /^\/(help|forget|stats|(new|daily|language|show)\b.*)$/.test($("text").value);
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey || whole)) {
      event.preventDefault();
      submit();
    }
  };
  document.onpaste = (event) => submitFile(event, event.clipboardData.files);
  document.ondragover = (event) => { event.preventDefault(); document.body.classList.add("dropping"); };
  document.ondragleave = () => document.body.classList.remove("dropping");
  document.ondrop = (event) => {
    document.body.classList.remove("dropping");
    submitFile(event, event.dataTransfer.files);
  };

  // This tab's own text comes first, and then that of the last one closed.
  state = JSON.parse(sessionStorage.getItem("composer") ?? localStorage.getItem("composer")) ?? state;
  show();
}
