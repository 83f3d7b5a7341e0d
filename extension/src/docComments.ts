// Commands that apply one of the server's code actions directly, without the light bulb's menu.
import * as vscode from "vscode";
import { CodeAction, CodeActionRequest, CodeActionResolveRequest, Command } from "vscode-languageclient/node";
import { inform, Problem, registerCommand } from "./messages";
import type { Server } from "./server";

export function registerDocComments(server: Server): vscode.Disposable[] {
  const command = (name: string, kinds: string[], nothing: string) =>
    registerCommand(name, async () => {
      const editor = vscode.window.activeTextEditor;
      if (editor && !(await applyFirst(server, editor, kinds))) inform(nothing);
    });
  return [
    command(
      "gloss.addDocComment",
      ["refactor.rewrite.docComments", "refactor.rewrite.docComment", "quickfix"],
      "there is no doc comment to add or update here.",
    ),
    command("gloss.documentFile", ["source.docComments"], "this file has nothing left to document."),
    command(
      "gloss.updateDocComments",
      ["source.updateDocComments"],
      "this file's doc comments are up to date, but for any that are still marked.",
    ),
  ];
}

/** Applies the action of the first kind that the server offers, and returns whether it changed anything. */
async function applyFirst(server: Server, { document, selection }: vscode.TextEditor, kinds: string[]) {
  const version = document.version;
  const progress = { location: vscode.ProgressLocation.Window, title: "Gloss: writing" };
  const edit = await vscode.window.withProgress(progress, async () => {
    const client = await server.ready();
    const offered = await client.sendRequest(CodeActionRequest.type, {
      textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
      range: client.code2ProtocolConverter.asRange(selection),
      context: { diagnostics: [], only: kinds },
    });
    const actions = (offered ?? []).filter((each): each is CodeAction => !Command.is(each));
    const first = kinds.find((kind) => actions.some((each) => each.kind === kind));
    const choices = actions.filter((each) => each.kind === first).map((action) => ({ label: action.title, action }));
    // There are several only where the server cannot tell which is right.
    const action = (choices.length > 1 ? await vscode.window.showQuickPick(choices) : choices[0])?.action;
    if (choices.length && !action) throw new vscode.CancellationError();
    const resolved = action && (await client.sendRequest(CodeActionResolveRequest.type, action));
    return client.protocol2CodeConverter.asWorkspaceEdit(resolved?.edit);
  });
  if (document.version !== version) throw new Problem("the file changed in the meantime, so it was left as it is.");
  return Boolean(edit?.get(document.uri).length) && edit && vscode.workspace.applyEdit(edit);
}

/** Left to itself, VS Code would indent a snippet's blank lines too, and linters report those spaces. */
export function indent(item: vscode.CompletionItem, line: vscode.TextLine): void {
  if (!(item.insertText instanceof vscode.SnippetString)) return;
  const margin = line.text.slice(0, line.firstNonWhitespaceCharacterIndex);
  item.insertText.value = item.insertText.value.replace(/\n(?![\r\n])/g, `\n${margin}`);
  item.keepWhitespace = true;
}
