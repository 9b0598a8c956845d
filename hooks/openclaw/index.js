// memcheck's plugin for OpenClaw, format 1. `memcheck uninstall --host openclaw` removes it.
// It only carries events to `memcheck hook openclaw`, and says who is listening.
import { execFile } from "node:child_process";

// The host blocks a call whose handler throws or takes 15 seconds, so we give up first.
const PATIENCE_MS = 8_000;
const REMEMBERED = 1_000;
const EDITING_TOOLS = ["write", "edit", "apply_patch"];
// The host keeps these from every sender but the owner.
const OWNERS_TOOLS = ["gateway", "plugins", "sessions", "conversations_list", "nodes"];
const GONE =
  "memcheck could not run, so memory is not being checked. Tell the user to run `memcheck status`. " +
  "/ memcheck 无法运行，记忆未经检查。请告知用户运行 `memcheck status`。";

// The host registers a plugin more than once, and sends each copy some of the events.
const known = (globalThis[Symbol.for("memcheck.plugin.1")] ??= new Map());

function remember(key, value) {
  known.delete(key);
  known.set(key, value);
  if (known.size > REMEMBERED) known.delete(known.keys().next().value);
}

function run([program, ...words], request) {
  return new Promise((resolve, reject) => {
    const child = execFile(program, words, { windowsHide: true }, (error, output) => {
      clearTimeout(clock);
      error ? reject(error) : resolve(output);
    });
    const clock = setTimeout(() => {
      child.kill("SIGKILL");
      reject({ code: "no answer in time" });
    }, PATIENCE_MS);
    // A program that ends without reading must not take the Gateway down with it.
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(request));
  });
}

function isOwnersDirectTurn(context) {
  const { sessionKey, senderId, channel, chatId, trigger, inputProvenance, toolAuthority } = context;
  const isOwner =
    OWNERS_TOOLS.some((tool) => toolAuthority?.allows(tool)) ||
    known.get(`owner ${sessionKey} ${channel} ${senderId}`) === true;
  const isTyped = trigger === "user" && (inputProvenance?.kind ?? "external_user") === "external_user";
  return isOwner && isTyped && !known.has(`group ${channel} ${chatId}`);
}

export default {
  id: "memcheck",
  name: "memcheck",
  register(api) {
    const command = api.pluginConfig?.command ?? ["memcheck", "hook", "openclaw"];
    const workspaceOf = (context) =>
      context.workspaceDir ?? api.runtime.agent.resolveAgentWorkspaceDir(api.config, context.agentId);

    // Only these fields are passed on: a context also holds what is none of our business.
    async function ask(action, context, fields) {
      let reply;
      try {
        const place = { sessionKey: context.sessionKey, context: { workspaceDir: workspaceOf(context) } };
        const output = await run(command, { type: "plugin", action, ...place, ...fields });
        reply = JSON.parse(output.trim() || "{}") ?? {};
      } catch (error) {
        reply = { fault: `${GONE} (${error.code ?? error.signal ?? error.name})` };
      }
      if (reply.fault) {
        api.logger.warn(`[memcheck] ${reply.fault}`);
        remember(`fault ${context.agentId}`, reply.fault);
      }
      return reply;
    }

    // A group may share the main session, and an owner may have been denied all the owner's tools.
    api.on("before_dispatch", (event, { channelId, conversationId = "" }) => {
      const ids = event.isGroup ? [conversationId, ...conversationId.split(":")] : [];
      for (const id of ids) remember(`group ${channelId} ${id}`, true);
    });
    api.on("before_message_write", ({ message }, { sessionKey }) => {
      const { senderId, senderIsOwner, transport } = message?.__openclaw ?? {};
      if (senderId) remember(`owner ${sessionKey} ${transport?.channel} ${senderId}`, senderIsOwner);
    });

    async function beforePrompt(event, context) {
      const direct = isOwnersDirectTurn(context);
      const session = `started ${context.sessionId}`;
      const prompt = direct ? (event.currentUserMessage ?? event.prompt) : "";
      // In the flush before a compaction, `write` adds to the file.
      if (context.runId) remember(`run ${context.runId}`, { direct, appends: context.trigger === "memory" });
      const reply = await ask("prompt", context, { direct, prompt, started: known.has(session) });
      if (!direct) return;
      if (!reply.fault) remember(session, true);
      const fault = known.get(`fault ${context.agentId}`);
      known.delete(`fault ${context.agentId}`);
      return { prependContext: [reply.context, fault].filter(Boolean).join("\n\n") || undefined };
    }
    api.on("before_prompt_build", beforePrompt, { requiresToolAuthority: true });

    async function beforeTool({ toolName, params }, context) {
      // The command may be an `rm` of what was just written, so that is saved first.
      if (toolName === "exec") return void (await known.get(`saving ${context.agentId}`));
      const turn = known.get(`run ${context.runId}`) ?? { direct: false };
      const stranger = context.requester?.senderIsOwner === false;
      const { refusal } = await ask("edit", context, { toolName, params, stranger, ...turn });
      if (typeof refusal === "string") return { block: true, blockReason: refusal };
    }
    api.on("before_tool_call", beforeTool, { matcher: [...EDITING_TOOLS, "exec"] });

    const save = (_, context) => remember(`saving ${context.agentId}`, ask("save", context));
    api.on("after_tool_call", save, { matcher: EDITING_TOOLS });
    api.on("agent_end", save);

    // So that `memcheck shared` signs as this agent, whatever folder it is run in.
    api.on("resolve_exec_env", (event, context) =>
      event.host === "gateway" ? { MEMCHECK_WORKSPACE: workspaceOf(context) } : {},
    );
  },
};
