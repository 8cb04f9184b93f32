import { html, nothing } from '../view/html.js';

/** The tables and views that statements can name. `change` is given the part of the draft that the user changed. */
export function catalogue({ tables, definitions }, change) {
  function add(event) {
    event.preventDefault();
    const { name, path } = Object.fromEntries(new FormData(event.target));
    change({ tables: { ...tables, [name.trim()]: path.trim() } });
    event.target.reset();
  }

  const dropTable = (name) => change({ tables: Object.fromEntries(Object.entries(tables).filter(([other]) => other !== name)) });
  const dropDefinition = (index) => change({ definitions: definitions.toSpliced(index, 1) });

  return html`
    <aside class="card catalogue" aria-label="Tables and views">
      <header><h2>Tables</h2></header>
      <ul>
        ${Object.entries(tables).map(([name, path]) => entry(name, path, () => dropTable(name)))}
        ${definitions.map((sql, index) => entry(viewName(sql), sql, () => dropDefinition(index)))}
        ${Object.keys(tables).length + definitions.length ? nothing : html`
          <li class="hint"><p>Name a file, folder or S3 prefix here, or write <code>parquet.\`path\`</code> in the query.</p></li>`}
      </ul>
      <footer>
        <form class="row" @submit=${add}>
          <input name="name" aria-label="Table name" placeholder="name" required autocomplete="off">
          <input name="path" aria-label="Table path" placeholder="s3://bucket/folder" required autocomplete="off">
          <button>Add</button>
        </form>
      </footer>
    </aside>`;
}

function entry(name, detail, remove) {
  return html`
    <li>
      <div class="grow"><code class="clip">${name}</code><small class="clip" title=${detail}>${detail}</small></div>
      <button class="quiet" aria-label="Remove ${name}" @click=${remove}>×</button>
    </li>`;
}

function viewName(sql) {
  return sql.match(/^\s*(?:create|replace|or|temp|temporary|\s)+view\s+(\w+)/i)?.[1] ?? sql.match(/^SET spark\.(?:\w+\.)*(\w+)/)?.[1] ?? 'statement';
}
