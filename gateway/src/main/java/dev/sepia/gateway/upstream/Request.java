package dev.sepia.gateway.upstream;

import dev.sepia.gateway.protocol.MirroredHeaders;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One request to a server, in the words of either revision.
 *
 * @param peer absent when the gateway asks for itself
 */
public record Request(
        String method,
        ObjectNode params,
        MirroredHeaders arguments,
        Credentials credentials,
        Allowance allowance,
        @Nullable Peer peer) {
    public Request(String method, ObjectNode params, Credentials credentials, Allowance allowance) {
        this(method, params, MirroredHeaders.NONE, credentials, allowance, null);
    }

    Request with(ObjectNode otherParams) {
        return new Request(method, otherParams, arguments, credentials, allowance, peer);
    }

    @Override
    public String toString() {
        return method;
    }
}
