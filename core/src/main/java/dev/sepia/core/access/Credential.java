package dev.sepia.core.access;

import dev.sepia.core.json.WireEnum;
import org.jspecify.annotations.Nullable;

/**
 * What a caller presented.
 *
 * @param id is no secret, and stays the same when a token is refreshed. An Interface token has the id of the credential
 *     that was exchanged for it
 * @param workspace the only Workspace in which it works; absent when it works in all of its Principal's
 * @param client present when a Capsule holds it on a person's behalf
 */
public record Credential(
        Kind kind,
        String id,
        @Nullable WorkspaceId workspace,
        @Nullable CapsuleClient client) {
    static final Credential LEDGER = of(Kind.LEDGER, "ledger");

    public enum Kind implements WireEnum {
        PERSONAL_TOKEN,
        BROWSER_SESSION,
        /** An OAuth access token for the REST API. */
        DELEGATED_TOKEN,
        /** An OAuth access token for one of the gateway's URLs. */
        GATEWAY_TOKEN,
        INTERFACE_TOKEN,
        /** Nothing was presented: the code that acts holds the database and the keyset. */
        LEDGER
    }

    /**
     * How one Capsule knows a person.
     *
     * @param subject the pairwise subject, which no other Capsule sees
     * @param firstParty whether an operator lets the Capsule use the person's own bindings as well
     */
    public record CapsuleClient(PrincipalId subject, boolean firstParty) {}

    public static Credential of(Kind kind, String id) {
        return new Credential(kind, id, null, null);
    }
}
