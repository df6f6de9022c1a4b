package dev.sepia.core.formhost;

import dev.sepia.core.access.Action;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.Secrets;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.form.Forms;
import dev.sepia.core.json.Fields;
import dev.sepia.core.storage.Names;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Issues, revokes and checks the tokens of Form hosts. */
@Service
public class HostTokens {
    private static final String PREFIX = "sepia_host_";

    private final HostTokenRepository tokens;
    private final Forms forms;
    private final Audit audit;

    HostTokens(HostTokenRepository tokens, Forms forms, Audit audit) {
        this.tokens = tokens;
        this.forms = forms;
        this.audit = audit;
    }

    /** The only time that the secret is seen. */
    public record Issued(HostToken token, String secret) {
        @Override
        public String toString() {
            return token.id().value();
        }
    }

    /** The token outlives its issuer's own credential and membership, so issuing one is as weighty as adding a member. */
    @Transactional
    public Issued issue(Caller caller, WorkspaceId workspace, @Nullable String kind, @Nullable String name) {
        caller.require(Action.MANAGE_MEMBERS, workspace);
        String secret = Secrets.next(PREFIX);
        var token = new HostToken(
                HostTokenId.next(),
                workspace,
                Fields.token("kind", kind),
                Names.label("name", name),
                Secrets.hash(secret),
                Instant.now(),
                null);
        forms.requireKind(token.kind());
        audit.record(
                workspace, caller.principalId(), "form_host_token.issued", token.id(), Map.of("kind", token.kind()));
        return new Issued(tokens.insert(token), secret);
    }

    public HostToken get(Caller caller, WorkspaceId workspace, HostTokenId id) {
        caller.require(Action.ADMINISTER, workspace);
        return tokens.find(workspace, id)
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("The Workspace has no such Form host token."));
    }

    public Page<HostToken> list(Caller caller, WorkspaceId workspace, PageRequest page) {
        caller.require(Action.ADMINISTER, workspace);
        return page.of(tokens.list(workspace, page.after(), page.rows()), HostToken::id);
    }

    /** The Resources stay as they were last reported, so that a token can be replaced without an outage. */
    @Transactional
    public HostToken revoke(Caller caller, WorkspaceId workspace, HostTokenId id) {
        HostToken revoked = tokens.update(get(caller, workspace, id).revoke());
        audit.record(workspace, caller.principalId(), "form_host_token.revoked", id, Map.of());
        return revoked;
    }

    public Optional<HostToken> authenticate(String secret) {
        return tokens.inForce(Secrets.hash(secret));
    }
}
