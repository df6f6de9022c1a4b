package dev.sepia.core.access;

import dev.sepia.core.audit.Audit;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.storage.Names;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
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
        Principal principal =
                principals.insert(new Principal(PrincipalId.next(), Names.label("name", name), false, Instant.now()));
        audit.record(null, caller.principalId(), "principal.created", principal.id(), Map.of());
        return principal;
    }

    public Principal get(Caller caller, PrincipalId id) {
        if (!id.equals(caller.principalId())) {
            caller.requireOperator("read another Principal");
        }
        return require(id);
    }

    Principal require(PrincipalId id) {
        return principals
                .findById(id)
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("There is no Principal " + id + "."));
    }
}
