import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Editor, palette, readClip, render } from "dslc/boilerplate";
import { command, example, examplePath, faultsOf } from "./support.js";

const paint = (brush, x, y) => ({ kind: "paint", brush, from: { x, y }, to: { x, y } });

test("each kind of picture is the command's", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "dslc-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const format of ["svg", "png", "gif", "html"]) {
    const path = join(folder, `picture.${format}`);
    command("boilerplate", "render", examplePath("counter.bp"), "--steps=7", "--crop=1,0,20,9", "--scale=6", "-o", path);
    const picture = render(example("counter.bp"), format, { steps: 7, crop: { x: 1, y: 0, width: 20, height: 9 }, scale: 6 });
    assert.deepEqual(Buffer.from(picture), readFileSync(path), format);
  }
});

test("a picture notes what it leaves out, and names the file that is at fault", () => {
  const notes = [];
  render("+S..", "svg", { inputs: "5 set 0 0", onNote: (note) => notes.push(note) });
  assert.deepEqual(notes, ["the run ends before the last event"]);
  assert.equal(faultsOf(() => render("+S..", "svg", { inputs: "5 set 9 0" })).diagnostics[0].file, "<inputs>");
  assert.equal(faultsOf(() => render("+S..", "png", { scale: 30000 })).diagnostics[0].code, "boilerplate::picture_too_large");
  assert.throws(() => render("+S..", "jpeg"), TypeError);
});

test("a world runs on through an edit, which can be undone", () => {
  const editor = new Editor("+S.");
  editor.step(5);
  assert(editor.apply(paint("nothing", 3, 0)));
  assert(!editor.apply(paint("nothing", 3, 0), { joins: true }));
  editor.step(1, { held: 0 });
  assert.equal(editor.toGrid()["2,0"], "shuttle");
  editor.step();
  assert.deepEqual([editor.frame().step, editor.toGrid()["3,0"]], [7, "shuttle"]);
  assert.equal(editor.why(1, 0).bodies[0].cells.length, 2);
  assert(editor.undo());
  assert.equal(editor.rewrite("+S. // a piston").text, "+.S // a piston");
});

test("every brush paints, and a drawing refuses what it cannot hold", () => {
  const editor = new Editor("+.");
  palette().forEach(({ brush }, x) => editor.apply(paint(brush, 2 * x, 2)));
  assert.equal(Object.keys(editor.toGrid()).length, 2 + palette().length - 1);
  assert.equal(faultsOf(() => editor.rewrite("+.")).diagnostics[0].code, "boilerplate::lossy_conversion");
});

test("a clip is copied, turned and pasted as steam.dance's text", () => {
  const editor = new Editor("+S.");
  const clip = readClip(editor.copy({ x: 0, y: 0, width: 2, height: 1 }).text, "rotate_right");
  assert.deepEqual(clip, { width: 1, height: 2, text: '{"tw":1,"th":2,"base":{"0,0":"positive","0,1":"nothing"},"shuttles":{"0,1":64}}' });
  editor.apply({ kind: "fill", brush: "solid", area: { x: 0, y: 0, width: 3, height: 1 } });
  editor.apply({ kind: "paste", clip: clip.text, at: { x: 5, y: 5 } });
  assert.deepEqual(editor.toGrid(), { "5,5": "positive", "5,6": "shuttle" });
});
