package dev.sepia.api.web;

import dev.sepia.api.security.CallerAuthentication;
import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.idempotency.Idempotency;
import dev.sepia.core.storage.Identifier;
import jakarta.servlet.http.HttpServletRequest;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;

/** A creating POST, which honours {@code Idempotency-Key}: 201 the first time, and 200 for a replay. */
public final class Creation {
    private final Idempotency idempotency;
    private final HttpServletRequest request;
    private boolean replayed;

    Creation(Idempotency idempotency, HttpServletRequest request) {
        this.idempotency = idempotency;
        this.request = request;
    }

    /** Returns the id of the record, which the controller reads again: on a replay {@code create} has not run. */
    public <I extends Identifier> I once(Object body, Function<String, I> idType, Supplier<I> create) {
        String key = request.getHeader("Idempotency-Key");
        if (key == null) {
            return create.get();
        }
        PrincipalId principal = CallerAuthentication.callerOf(request).principalId();
        Idempotency.Outcome outcome = idempotency.once(principal, request.getRequestURI(), key, body, create);
        replayed = outcome.replayed();
        return idType.apply(outcome.createdId());
    }

    public ResponseEntity.BodyBuilder status() {
        return ResponseEntity.status(replayed ? HttpStatus.OK : HttpStatus.CREATED);
    }

    public <T> ResponseEntity<T> reply(T body) {
        return status().body(body);
    }
}
