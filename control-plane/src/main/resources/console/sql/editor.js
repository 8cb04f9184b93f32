import '../lib/ace/ace.js';
import '../lib/ace/mode-sql.js';

const { ace } = globalThis;

// Its styles are in a style sheet, since it may not add any to the page.
ace.config.set('useStrictCSP', true);

/** An editor for SQL. It sends `edit` when its text changes, and `run` at Ctrl+Enter. */
class SqlEditor extends HTMLElement {
  #editor;
  #initial = '';

  get text() {
    return this.#editor.getValue();
  }

  /** What it holds when it is first shown. */
  set text(text) {
    this.#initial = text;
  }

  /** The selection, or else all of the text. */
  get statement() {
    return this.#editor.getSelectedText() || this.text;
  }

  connectedCallback() {
    this.#editor = ace.edit(this.appendChild(document.createElement('div')), {
      value: this.#initial,
      mode: 'ace/mode/sql',
      theme: { cssClass: 'ace-pintail' },
      placeholder: 'SELECT id % 10 AS digit, count(*) FROM range(1000000) GROUP BY digit',
      minLines: 11,
      maxLines: 26,
      tabSize: 2,
      newLineMode: 'unix',
      showPrintMargin: false,
      showFoldWidgets: false,
    });
    const { commands, renderer, textInput } = this.#editor;
    renderer.setScrollMargin(10, 10);
    textInput.getElement().ariaLabel = 'SQL statement';
    // Tab moves on, so that the keyboard is never trapped. The other commands would load parts that are not shipped.
    ['indent', 'outdent', 'find', 'replace', 'gotoline', 'showSettingsMenu', 'openCommandPallete', 'goToNextError', 'goToPreviousError']
      .forEach((name) => commands.removeCommand(name));
    commands.addCommand({ name: 'run', bindKey: 'Ctrl-Enter|Command-Enter', exec: () => this.dispatchEvent(new Event('run')) });
    this.#editor.on('change', () => this.dispatchEvent(new Event('edit')));
  }

  disconnectedCallback() {
    this.#editor.destroy();
  }

  focus() {
    this.#editor.focus();
  }
}

customElements.define('sql-editor', SqlEditor);
