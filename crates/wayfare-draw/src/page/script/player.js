// The clock that both panes follow, and its controls.

const STEPS_PER_SECOND = 4;
const LONGEST_PLAY_SECONDS = 15;
/** Searches of more different lengths than this are not raced: the shorter would be a blink. */
const FAIR_RACE = 10;
const [play, scrub, speed, race] = ["play", "scrub", "speed", "race"].map(byId);

class Player {
  /** It starts at the end, and calls `draw` whenever it moves. */
  constructor(panes, draw) {
    Object.assign(this, { panes, draw, animation: null });
    /** Steps of the longer search. It has a fraction while playing. */
    this.position = this.length;
    race.checked = panes.every(
      ({ search }) => !search.isWalk && search.turns * FAIR_RACE >= this.length,
    );
    play.addEventListener("click", () => this.playOrPause());
    byId("back").addEventListener("click", () => this.step(-1));
    byId("forward").addEventListener("click", () => this.step(1));
    scrub.addEventListener("input", () => this.seek(scrub.valueAsNumber));
    race.addEventListener("change", draw);
  }

  get length() {
    return Math.max(...this.panes.map((pane) => pane.search.turns));
  }

  turnOf({ search: { turns } }) {
    const steps = Math.floor(this.position);
    const stretched = Math.ceil((steps * turns) / Math.max(1, this.length));
    return Math.min(turns, race.checked ? steps : stretched);
  }

  show() {
    Object.assign(scrub, { max: this.length, value: Math.floor(this.position) });
  }

  /** Loads the method in a pane's menu. The other pane stays at its turn, or both at their ends. */
  change(pane) {
    const other = this.panes.find((it) => it !== pane);
    const [wasOver, turn] = [this.position >= this.length, this.turnOf(other)];
    pane.load();
    if (!race.checked) this.position = (turn * this.length) / Math.max(1, other.search.turns);
    if (wasOver || this.position > this.length) this.position = this.length;
    this.draw();
  }

  seek(steps) {
    this.pause();
    this.position = clamp(steps, 0, this.length);
    this.draw();
  }

  step(by) {
    this.seek(Math.floor(this.position) + by);
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = null;
    play.textContent = "Play";
    for (const pane of this.panes) pane.part("labels").ariaLive = "polite";
  }

  playOrPause() {
    if (this.animation !== null) return this.pause();
    if (this.position >= this.length) this.position = 0;
    play.textContent = "Pause";
    // A screen reader could not keep up.
    for (const pane of this.panes) pane.part("labels").ariaLive = "off";
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      const pace = Math.max(STEPS_PER_SECOND, this.length / LONGEST_PLAY_SECONDS) * speed.value;
      this.position = Math.min(this.length, this.position + (pace * (now - before)) / 1000);
      before = now;
      this.draw();
      if (this.position < this.length) this.animation = requestAnimationFrame(advance);
      else this.pause();
    };
    advance();
  }
}
