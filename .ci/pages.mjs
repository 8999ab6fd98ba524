// Checks rustdoc's page of each alias of `Table`: it begins with its own lookups, and has no other's.
// Usage: node .ci/pages.mjs target/doc

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';

const read = (path) => readFileSync(`${process.argv[2]}/${path}`, 'utf8');
const methodsIn = (html) => [...html.matchAll(/>pub fn <a [^>]*>(\w+)</g)].map(([, name]) => name);

// A script adds the impls that are not written on the alias itself: each is its HTML, its trait and its aliases.
const window = {};
runInNewContext(read('type.impl/flyweight/struct.Table.js'), { window });
const impls = window.pending_type_impls.flyweight;

const creators = {
    Interner: 'get_or_insert_with',
    Pool: 'intern',
    Factory: 'get',
    SlicePool: 'intern',
    StrPool: 'intern',
    SymbolPool: 'intern',
};
for (const [alias, creator] of Object.entries(creators)) {
    const added = impls.filter(([, , ...aliases]) => aliases.some((path) => path.endsWith(`::${alias}`)));
    const methods = methodsIn(read(`flyweight/type.${alias}.html`) + added.map(([html]) => html).join(''));
    const lookups = [creator, `try_${creator}`, 'find', 'id_of', 'insert_full', 'try_insert_full'];
    assert.deepEqual(methods.slice(0, lookups.length), lookups, alias);
    assert.equal(new Set(methods).size, methods.length, `${alias} lists another's lookups: ${methods}`);
    assert.ok(methods.includes('new'), alias);
}
