// Connects OpenCode to flowgate. `flowgate init` wrote this file, and renews it
// unless it has been edited. Without flowgate on PATH it does nothing.
import { spawn } from "node:child_process"
import { writeSync } from "node:fs"
import { isMainThread } from "node:worker_threads"

const command = "flowgate hook opencode"
const timeoutSeconds = 600

// `opencode run` exits as soon as the agent stops. The TUI and the server stay.
const headless = isMainThread && process.argv.slice(2).includes("run")

// callFlowgate gives flowgate's reply. Whatever goes wrong is no decision.
function callFlowgate(payload) {
  return new Promise((resolve) => {
    const [program, ...args] = command.split(" ")
    const child = spawn(program, args, {
      cwd: payload.cwd,
      env: process.env,
      stdio: ["pipe", "pipe", "ignore"],
      timeout: (payload.hook_event_name === "SessionEnd" ? 3 : timeoutSeconds) * 1000,
      windowsHide: true,
    })
    const chunks = []
    child.on("error", () => resolve(""))
    child.on("close", () => resolve(Buffer.concat(chunks).toString()))
    child.stdout.on("data", (chunk) => chunks.push(chunk))
    child.stdin.on("error", () => {})
    child.stdin.end(JSON.stringify(payload))
  })
    .then(JSON.parse)
    .catch(() => ({}))
}

export const Flowgate = async ({ client, directory }) => {
  // A project inside another has both copies of this file loaded. Only the first acts.
  const copies = (globalThis[Symbol.for("flowgate.copies")] ??= {})
  if ((copies[`${command} in ${directory}`] ??= import.meta.url) !== import.meta.url) return {}

  const sessions = new Map()
  // The tool calls that have been let through and have not ended, by id.
  const calls = new Map()
  // OpenCode does not wait for what an event sets off, so later hooks do.
  const pending = new Set()

  function remember({ id, parentID }, source) {
    if (!sessions.has(id)) sessions.set(id, { id, parentID, source })
    return sessions.get(id)
  }

  // A subagent is a session with a parent. flowgate knows it by the topmost one.
  async function find(id) {
    let session = sessions.get(id)
    if (!session) {
      const stored = await client.session.get({ path: { id } }).catch(() => {})
      session = remember({ id, parentID: stored?.data?.parentID }, "resume")
    }
    session.main ??= session.parentID ? (await find(session.parentID)).main : session
    return session
  }

  function inBackground(session, work) {
    session.queue = Promise.resolve(session.queue).then(work).catch(() => {})
    const queue = session.queue
    pending.add(queue)
    queue.then(() => pending.delete(queue))
  }

  async function raise(session, event, fields) {
    const reply = await callFlowgate({
      version: 1,
      hook_event_name: event,
      session_id: session.main.id,
      cwd: directory,
      headless,
      permission_mode: session.main.settings?.agent === "plan" ? "plan" : "default",
      ...(session.parentID && { agent_id: session.id, agent_type: session.settings?.agent }),
      ...fields,
    })
    if (reply.systemMessage) await tell(session, reply.systemMessage, event === "Stop" && !reply.reason)
    return { ...reply.hookSpecificOutput, refusal: reply.reason }
  }

  // What the person is told at the end of a turn stays in the conversation, unseen by the model.
  async function tell(session, message, lasting) {
    if (headless) return writeSync(2, message + "\n")
    const shown = lasting
      ? send(session, message, { noReply: true }, { ignored: true })
      : client.tui.showToast({ body: { message, variant: "info", duration: 10000 } })
    await shown.catch(() => {})
  }

  // send goes on with the agent and the model that the session has.
  function send(session, text, options, marks) {
    const parts = [{ type: "text", text, metadata: { flowgate: true }, ...marks }]
    return client.session.prompt({ path: { id: session.id }, body: { ...session.settings, ...options, parts } })
  }

  function judgeStop(session) {
    return raise(session, session.parentID ? "SubagentStop" : "Stop", { last_assistant_message: session.reply })
  }

  function endTurn(session) {
    const { working, last, detached } = session
    session.working = false
    // An error or an interruption is not the agent's choice. Nor is a refused
    // permission, but under `opencode run` that is the end of the work.
    const chosen = last?.finish && !last.error && (headless || last.finish !== "tool-calls")
    const waits = [...sessions.values()].some((other) => other.parentID === session.id && other.working)
    if (!working || !chosen || waits || (session.parentID && !detached)) return
    inBackground(session, async () => {
      const { refusal } = await judgeStop(session)
      if (refusal) send(session, refusal).catch(() => {})
    })
  }

  // A subagent's stop is judged while its caller still waits, which works under `opencode run` too.
  async function endTask(output) {
    const subagent = await find(output.metadata.sessionId)
    subagent.detached = output.metadata.background
    while (!subagent.detached) {
      const { refusal } = await judgeStop(subagent)
      if (!refusal) return
      const answer = await send(subagent, refusal).catch(() => {})
      if (!answer?.data || answer.data.info.error) return
      output.output += `\n\nThe subagent was sent back to its work, and then said:\n${subagent.reply}`
    }
  }

  function failCall({ callID, sessionID, state }) {
    const call = calls.get(callID)
    calls.delete(callID)
    // A call that the person refused never ran.
    if (!call || state.error.startsWith("The user ")) return
    const session = sessions.get(sessionID)
    inBackground(session, () => raise(session, "PostToolUseFailure", call))
  }

  return {
    "command.execute.before": async (input) => {
      const session = await find(input.sessionID)
      session.typed = `/${input.command} ${input.arguments}`.trim()
    },

    "chat.message": async (input, { message, parts }) => {
      const session = await find(input.sessionID)
      const ours = parts.some((part) => part.metadata?.flowgate)
      if (parts.length > 0 && parts.every((part) => part.ignored)) return
      if (!ours) await session.queue
      session.settings = { agent: message.agent, model: message.model, variant: message.model?.variant ?? input.variant }
      session.working = true
      session.last = session.reply = undefined
      if (ours) return

      const typed = parts.filter((part) => part.type === "text" && !part.synthetic).map((part) => part.text)
      const prompt = session.typed ?? typed.join("\n")
      const replies = []
      if (session.parentID) replies.push(await raise(session, "SubagentStart"))
      if (!session.parentID && !session.started) replies.push(await raise(session, "SessionStart", { source: session.source }))
      if (!session.parentID && prompt) replies.push(await raise(session, "UserPromptSubmit", { prompt }))
      session.started = true
      session.typed = undefined

      const text = replies.flatMap((reply) => reply.additionalContext ?? []).join("\n\n")
      // Parts are sorted by id.
      const id = `${parts.at(-1)?.id ?? "prt_" + message.id}z`
      if (text) parts.push({ id, messageID: message.id, sessionID: session.id, type: "text", text, synthetic: true })
    },

    "tool.execute.before": async (input, { args }) => {
      const session = await find(input.sessionID)
      const call = { tool_name: input.tool, tool_input: args }
      await session.queue
      const reply = await raise(session, "PreToolUse", call)
      if (reply.permissionDecision) throw new Error(reply.permissionDecisionReason)
      calls.set(input.callID, call)
    },

    "tool.execute.after": async (input, output) => {
      const session = await find(input.sessionID)
      calls.delete(input.callID)
      if (input.tool === "task" && output?.metadata?.sessionId) await endTask(output)
      const { additionalContext: text } = await raise(session, "PostToolUse", {
        tool_name: input.tool,
        tool_input: input.args,
        tool_response: { exit: output?.metadata?.exit, answers: output?.metadata?.answers },
      })
      if (!text || !output) return
      // An MCP tool's result is a list.
      if (Array.isArray(output.content)) output.content.push({ type: "text", text })
      else output.output += "\n\n" + text
    },

    "shell.env": async (input, { env }) => {
      if (input.sessionID) env.FLOWGATE_OPENCODE_SESSION = (await find(input.sessionID)).main.id
    },

    "experimental.session.compacting": async (input) => {
      await raise(await find(input.sessionID), "PreCompact")
    },

    event: async ({ event: { type, properties } }) => {
      const { info, part, status } = properties ?? {}
      if (type === "session.created") remember(info, "startup")
      const session = sessions.get(properties?.sessionID ?? info?.sessionID ?? part?.sessionID)
      if (!session?.main) return
      if (type === "message.updated" && info.role === "assistant") {
        session.last = info
        // Leaving plan mode changes the agent with no prompt.
        if (session.working && !info.summary) session.settings.agent = info.agent
      }
      if (type === "message.part.updated" && part.type === "text" && part.messageID === session.last?.id) session.reply = part.text
      if (type === "message.part.updated" && part.state?.status === "error") failCall(part)
      if (type === "session.status" && status.type === "idle") endTurn(session)
    },

    dispose: async () => {
      await Promise.all(pending)
      const open = [...sessions.values()].filter((session) => session.started && !session.parentID)
      await Promise.all(open.map((session) => raise(session, "SessionEnd", { reason: "other" })))
    },
  }
}
