package dev.sepia.api.access;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.api.web.Creation;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.PersonalToken;
import dev.sepia.core.access.PersonalTokenId;
import dev.sepia.core.access.PersonalTokens;
import dev.sepia.core.access.Principal;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.access.Principals;
import dev.sepia.core.access.Scope;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Principals")
class PrincipalController {
    private final Principals principals;
    private final PersonalTokens tokens;

    PrincipalController(Principals principals, PersonalTokens tokens) {
        this.principals = principals;
        this.tokens = tokens;
    }

    record NewPrincipal(@Nullable String name) {}

    record PrincipalPatch(
            @Nullable Boolean operator, @Nullable Boolean disabled) {}

    record PrincipalReply(Principal principal) {}

    record PrincipalList(
            List<Principal> principals, @Nullable String nextCursor) {}

    record NewToken(
            @Nullable PrincipalId principalId,
            @Nullable String name,
            @Nullable Scope scope,
            @Nullable Instant expiresAt) {}

    /** @param secret present only in the reply that created the token */
    record TokenReply(PersonalToken token, @Nullable String secret) {
        @Override
        public String toString() {
            return token.id().value();
        }
    }

    record TokenList(List<PersonalToken> tokens, @Nullable String nextCursor) {}

    @GetMapping("/me")
    @Operation(summary = "Read the calling Principal")
    PrincipalReply me(Caller caller) {
        return new PrincipalReply(principals.get(caller, caller.principalId()));
    }

    @PostMapping("/principals")
    @Operation(summary = "Create a Principal (operator)")
    ResponseEntity<PrincipalReply> createPrincipal(Caller caller, Creation creation, @RequestBody NewPrincipal body) {
        PrincipalId id = creation.once(
                body,
                PrincipalId::new,
                () -> principals.create(caller, body.name()).id());
        return creation.reply(new PrincipalReply(principals.get(caller, id)));
    }

    @GetMapping("/principals")
    @Operation(summary = "List the Principals (operator)")
    PrincipalList listPrincipals(Caller caller, PageRequest request) {
        Page<Principal> page = principals.list(caller, request);
        return new PrincipalList(page.items(), page.nextCursor());
    }

    @PatchMapping("/principals/{id}")
    @Operation(summary = "Make a Principal an operator, or disable it (operator)")
    PrincipalReply patchPrincipal(Caller caller, @PathVariable PrincipalId id, @RequestBody PrincipalPatch body) {
        return new PrincipalReply(principals.change(caller, id, body.operator(), body.disabled()));
    }

    @PostMapping("/tokens")
    @Operation(summary = "Issue a personal token")
    ResponseEntity<TokenReply> issueToken(Caller caller, Creation creation, @RequestBody NewToken body) {
        var secret = new AtomicReference<String>();
        PersonalTokenId id = creation.once(body, PersonalTokenId::new, () -> {
            PersonalTokens.Issued issued = tokens.issue(
                    caller,
                    requireNonNullElse(body.principalId(), caller.principalId()),
                    body.name(),
                    requireNonNullElse(body.scope(), Scope.READ),
                    body.expiresAt());
            secret.set(issued.secret());
            return issued.token().id();
        });
        return creation.reply(new TokenReply(tokens.get(caller, id), secret.get()));
    }

    @GetMapping("/tokens")
    @Operation(summary = "List your personal tokens")
    TokenList listTokens(Caller caller, PageRequest request) {
        Page<PersonalToken> page = tokens.list(caller, request);
        return new TokenList(page.items(), page.nextCursor());
    }

    @DeleteMapping("/tokens/{id}")
    @Operation(summary = "Revoke a personal token")
    TokenReply revokeToken(Caller caller, @PathVariable PersonalTokenId id) {
        return new TokenReply(tokens.revoke(caller, id), null);
    }
}
