/**
 * @typedef {{id: string, impact: string, help: string, helpUrl: string, nodes: {target: unknown[]}[]}} Violation
 * @typedef {{run(context: object, options: object): Promise<{violations: Violation[]}>}} Axe
 */

/**
 * Runs axe-core, which is on the page already.
 * @param {{include?: string[], exclude?: string[], disable?: string[]}} args
 */
async function audit(args) {
  const { axe } = /** @type {{axe: Axe}} */ (/** @type {unknown} */ (window));
  const { violations } = await axe.run(
    { include: args.include?.length ? args.include : [document], exclude: args.exclude ?? [] },
    { resultTypes: ["violations"], rules: Object.fromEntries((args.disable ?? []).map((id) => [id, { enabled: false }])) },
  );
  return violations.map(({ id, impact, help, nodes }) => ({ id, impact, help, elements: nodes.map((node) => node.target.flat().join(" ")) }));
}
