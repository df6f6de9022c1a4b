package dev.sepia.gateway.policy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.Caller;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.policy.Expressions;
import dev.sepia.gateway.policy.CallRule.Effect;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.server.ToolServer;
import dev.sepia.gateway.tool.Tool;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a Workspace asks of every tool call.
 *
 * @param callsPerMinute for each Principal; the installation's own limit applies if that is lower
 */
public record CallPolicy(List<CallRule> rules, @Nullable Integer callsPerMinute) {
    static final CallPolicy NONE = new CallPolicy(List.of(), null);

    private static final Expressions EXPRESSIONS = new Expressions("caller", "server", "tool", "arguments");
    private static final int MOST_RULES = 200;

    public CallPolicy {
        rules = requireNonNullElse(rules, List.of());
        if (rules.size() > MOST_RULES
                || rules.stream().map(CallRule::name).distinct().count() < rules.size()) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "A call policy may have %d rules at most, each with a name of its own.".formatted(MOST_RULES));
        }
        if (callsPerMinute != null && callsPerMinute < 1) {
            throw ErrorCode.INVALID_ARGUMENT.exception("callsPerMinute must be at least 1, or left out.");
        }
    }

    /**
     * What the policy makes of one call.
     *
     * @param rule absent if no rule held
     */
    public record Ruling(Effect effect, @Nullable String rule, String message) {}

    public Ruling judge(Caller caller, ToolServer server, Tool tool, JsonNode arguments) {
        Map<String, ?> variables = rules.isEmpty() ? Map.of() : variables(caller, server, tool, arguments);
        for (CallRule rule : rules) {
            try {
                if (EXPRESSIONS.holds(rule.when(), variables)) {
                    return new Ruling(rule.result(), rule.name(), requireNonNullElse(rule.message(), ""));
                }
            } catch (SepiaException failure) {
                return new Ruling(Effect.DENY, rule.name(), "The rule could not be evaluated: " + failure.getMessage());
            }
        }
        return new Ruling(tool.destructive() ? Effect.CONFIRM : Effect.ALLOW, null, "");
    }

    /** Refuses rules that do not compile. */
    void check() {
        rules.forEach(rule -> EXPRESSIONS.check(rule.name(), rule.when()));
    }

    private static Map<String, ?> variables(Caller caller, ToolServer server, Tool tool, JsonNode arguments) {
        return Map.of(
                "caller",
                Map.of(
                        "id", caller.principalId().value(),
                        "role",
                                requireNonNull(caller.roles().get(server.workspace()))
                                        .wireName(),
                        "credential", caller.credential().kind().wireName()),
                "server",
                Map.of(
                        "id", server.id(),
                        "name", server.name(),
                        "external", server.origin() instanceof ToolServer.External),
                "tool",
                Map.of(
                        "name", tool.name(),
                        "destructive", tool.destructive(),
                        "annotations",
                                Expressions.valueOf(
                                        Mcp.shallowCopy(tool.definition().path("annotations")))),
                "arguments",
                Expressions.valueOf(arguments));
    }
}
