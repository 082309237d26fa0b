// Starts `dslc lsp` for the file types that package.json registers.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/**
 * @param {import("vscode").ExtensionContext} context
 * @returns {Promise<void>}
 */
exports.activate = async (context) => {
  const command = workspace.getConfiguration("dslc").get("path", "dslc");
  /** @type {{ id: string }[]} */
  const languages = context.extension.packageJSON.contributes.languages;
  const documentSelector = languages.map(({ id }) => ({ language: id }));
  const client = new LanguageClient("dslc", { command, args: ["lsp"] }, { documentSelector });
  context.subscriptions.push(client);
  await client.start();
};
