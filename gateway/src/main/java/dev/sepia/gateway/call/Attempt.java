package dev.sepia.gateway.call;

import dev.sepia.gateway.confirmation.Confirmation;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.tool.Tool;
import dev.sepia.gateway.tool.Toolbox;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A call in progress, which gathers what its audit record will say. One thread has it. */
final class Attempt {
    final Toolbox toolbox;
    final CallRequest request;
    final Instant startedAt = Instant.now();

    @Nullable
    Tool tool;

    @Nullable
    Decision decision;

    @Nullable
    String rule;

    @Nullable
    Confirmation confirmation;

    Outcome outcome = Outcome.NOT_RUN;

    Attempt(Toolbox toolbox, CallRequest request) {
        this.toolbox = toolbox;
        this.request = request;
    }

    Reply refuse(Decision why, Reply reply) {
        decision = why;
        return reply;
    }

    String toolName() {
        return tool == null ? request.printableName() : tool.name();
    }

    @Nullable
    String fingerprint() {
        return tool == null ? null : tool.fingerprint();
    }
}
