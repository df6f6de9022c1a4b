package dev.sepia.core.access;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.Names;
import dev.sepia.core.storage.Page;
import dev.sepia.core.storage.PageRequest;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

@Service
public class Principals {
    private final PrincipalRepository principals;
    private final Audit audit;

    Principals(PrincipalRepository principals, Audit audit) {
        this.principals = principals;
        this.audit = audit;
    }

    @Transactional
    public Principal create(Caller caller, @Nullable String name) {
        caller.requireOperator("create a Principal");
        return insert(Principal.create(name, false), caller.principalId());
    }

    /** An app asks UserInfo instead, which tells it only what its scopes allow. */
    public Principal get(Caller caller, PrincipalId id) {
        caller.requireUnbound();
        if (!id.equals(caller.principalId())) {
            caller.requireOperator("read another Principal");
        }
        return require(id);
    }

    public Page<Principal> list(Caller caller, PageRequest page) {
        caller.requireOperator("list Principals");
        return page.of(principals.list(page.after(), page.rows()), Principal::id);
    }

    /** Changes what is given. Operators cannot change themselves, so that a slip does not lock the last one out. */
    @Transactional
    public Principal change(Caller caller, PrincipalId id, @Nullable Boolean operator, @Nullable Boolean disabled) {
        caller.requireOperator("change a Principal");
        if (id.equals(caller.principalId())) {
            throw ErrorCode.FAILED_PRECONDITION.exception("You cannot change your own standing. Ask another operator.");
        }
        Principal old = principals.lock(require(id).id());
        Principal changed = principals.update(new Principal(
                id,
                old.name(),
                requireNonNullElse(operator, old.operator()),
                requireNonNullElse(disabled, old.disabled()),
                old.createdAt()));
        var details = Map.of("operator", changed.operator(), "disabled", changed.disabled());
        audit.record(null, caller.principalId(), "principal.updated", id, details);
        return changed;
    }

    /** For someone whom an invitation or the provider lets in. */
    @Transactional(propagation = Propagation.MANDATORY)
    public Principal signUp(String name) {
        Principal principal = Principal.create(name, false);
        return insert(principal, principal.id());
    }

    /** For the holder of the Principal's setup link. */
    @Transactional(propagation = Propagation.MANDATORY)
    public Principal rename(PrincipalId id, String name) {
        Principal old = principals.lock(id);
        return principals.update(
                new Principal(id, Names.label("name", name), old.operator(), old.disabled(), old.createdAt()));
    }

    /** For other services, which have authorised their caller. */
    public Principal require(PrincipalId id) {
        return principals
                .findById(id)
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("There is no Principal " + id + "."));
    }

    private Principal insert(Principal principal, PrincipalId actor) {
        audit.record(null, actor, "principal.created", principal.id(), Map.of());
        return principals.insert(principal);
    }
}
