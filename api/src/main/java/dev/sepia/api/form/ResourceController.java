package dev.sepia.api.form;

import dev.sepia.api.web.Creation;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.formhost.HostToken;
import dev.sepia.core.formhost.HostTokenId;
import dev.sepia.core.formhost.HostTokens;
import dev.sepia.core.resource.Resources;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/workspaces/{workspace}")
@Tag(name = "Forms")
class ResourceController {
    private final Resources resources;
    private final HostTokens tokens;

    ResourceController(Resources resources, HostTokens tokens) {
        this.resources = resources;
        this.tokens = tokens;
    }

    record ResourceList(
            List<ResourceView> resources, @Nullable String nextCursor) {}

    record NewHostToken(@Nullable String kind, @Nullable String name) {}

    record HostTokenReply(HostToken token, @Nullable String secret) {}

    record HostTokenList(List<HostToken> tokens, @Nullable String nextCursor) {}

    @GetMapping("/resources")
    @Operation(summary = "List a Workspace's Resources, as their hosts last reported them")
    ResourceList listResources(Caller caller, @PathVariable WorkspaceId workspace, PageRequest request) {
        Page<ResourceView> page = resources.list(caller, workspace, request).map(ResourceView::of);
        return new ResourceList(page.items(), page.nextCursor());
    }

    @PostMapping("/form-host-tokens")
    @Operation(summary = "Issue a token that reports Resources of one kind. Only the first reply has its secret")
    ResponseEntity<HostTokenReply> issueHostToken(
            Caller caller, @PathVariable WorkspaceId workspace, @RequestBody NewHostToken body, Creation creation) {
        var secret = new AtomicReference<@Nullable String>();
        HostTokenId id = creation.once(body, HostTokenId::new, () -> {
            HostTokens.Issued issued = tokens.issue(caller, workspace, body.kind(), body.name());
            secret.set(issued.secret());
            return issued.token().id();
        });
        return creation.reply(new HostTokenReply(tokens.get(caller, workspace, id), secret.get()));
    }

    @GetMapping("/form-host-tokens")
    @Operation(summary = "List the tokens of a Workspace's Form hosts")
    HostTokenList listHostTokens(Caller caller, @PathVariable WorkspaceId workspace, PageRequest request) {
        Page<HostToken> page = tokens.list(caller, workspace, request);
        return new HostTokenList(page.items(), page.nextCursor());
    }

    @DeleteMapping("/form-host-tokens/{id}")
    @Operation(summary = "Revoke a Form host's token")
    HostTokenReply revokeHostToken(Caller caller, @PathVariable WorkspaceId workspace, @PathVariable HostTokenId id) {
        return new HostTokenReply(tokens.revoke(caller, workspace, id), null);
    }
}
