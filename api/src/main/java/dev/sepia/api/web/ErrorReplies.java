package dev.sepia.api.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.storage.DatabaseFailures;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.apache.catalina.connector.ClientAbortException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.HttpRequestMethodNotSupportedException;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.servlet.NoHandlerFoundException;
import org.springframework.web.servlet.resource.NoResourceFoundException;

/** Turns every failure into the one error envelope. Only a {@link SepiaException}'s own words reach the client. */
@RestControllerAdvice
public class ErrorReplies {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorReplies.class);

    public record Reply(Body error) {}

    public record Body(
            String code,
            String message,
            String requestId,
            @Nullable Details details) {}

    public record Details(String reason) {}

    @ExceptionHandler
    @Nullable
    ResponseEntity<Reply> handle(Exception failure, HttpServletRequest request, HttpServletResponse response)
            throws Exception {
        // No reply means 200.
        return canStillTell(failure, response) ? of(failure, request) : null;
    }

    /**
     * False if the client has left, or reads a stream of events, which may end at any time. Any other reply that has begun
     * must not end as if it were whole, so its failure is thrown on, and the container breaks the connection.
     */
    public static boolean canStillTell(Exception failure, HttpServletResponse response) throws Exception {
        // Spring's own test for a client that has left also holds for a database that has.
        if (Throwables.getCausalChain(failure).stream().anyMatch(ClientAbortException.class::isInstance)) {
            return false;
        }
        if (response.isCommitted()
                && !requireNonNullElse(response.getContentType(), "").startsWith(MediaType.TEXT_EVENT_STREAM_VALUE)) {
            throw failure;
        }
        return !response.isCommitted();
    }

    public static ResponseEntity<Reply> of(Exception failure, HttpServletRequest request) {
        if (failure instanceof HttpRequestMethodNotSupportedException wrong) {
            return reply(405, "method_not_allowed", "This route does not take " + wrong.getMethod() + ".", null);
        }
        SepiaException known = explain(failure);
        if (known == null) {
            LOG.error("Request {} failed", RequestIds.current(), failure);
            return reply(500, "internal_error", "Sepia failed. Its log has the cause, under this request's id.", null);
        }
        String code = known.code().wireName();
        return reply(
                status(known.code(), request),
                code,
                known.getMessage(),
                known.reason().equals(code) ? null : new Details(known.reason()));
    }

    /** Null for a failure that is Sepia's own fault. */
    public static @Nullable SepiaException explain(Exception failure) {
        return switch (failure) {
            case SepiaException known -> known;
            case HttpMessageNotReadableException unreadable -> UnreadableBodies.explain(unreadable.getCause());
            case NoHandlerFoundException _, NoResourceFoundException _ ->
                ErrorCode.NOT_FOUND.exception("There is no such route.");
            case HttpMediaTypeNotSupportedException _ ->
                ErrorCode.INVALID_ARGUMENT.exception("Send the body with Content-Type: application/json.");
            case MissingServletRequestParameterException missing ->
                ErrorCode.INVALID_ARGUMENT.exception("The parameter " + missing.getParameterName() + " is required.");
            case MethodArgumentTypeMismatchException wrong ->
                ErrorCode.INVALID_ARGUMENT.exception("The parameter " + wrong.getName() + " has no such value.");
            case ErrorResponse refused
            when refused.getStatusCode().is4xxClientError() ->
                ErrorCode.INVALID_ARGUMENT.exception(
                        String.valueOf(refused.getBody().getDetail()));
            case DuplicateKeyException _ ->
                ErrorCode.ALREADY_EXISTS.exception("Another request has just created the same record.");
            default -> DatabaseFailures.explain(failure).orElse(null);
        };
    }

    public static int status(ErrorCode code, HttpServletRequest request) {
        return switch (code) {
            case INVALID_ARGUMENT -> 400;
            case UNAUTHENTICATED -> 401;
            case FORBIDDEN -> 403;
            case NOT_FOUND -> 404;
            case ALREADY_EXISTS, CONFLICT, IDEMPOTENCY_CONFLICT -> 409;
            // The Interface routes use ETags, and with them HTTP's own status for a precondition.
            case FAILED_PRECONDITION -> request.getRequestURI().startsWith("/api/v1/interfaces") ? 412 : 409;
            case RESOURCE_EXHAUSTED -> 413;
            case UNAVAILABLE -> 503;
        };
    }

    private static ResponseEntity<Reply> reply(int status, String code, String message, @Nullable Details details) {
        var reply = ResponseEntity.status(status).contentType(MediaType.APPLICATION_JSON);
        RetryAfter.of(status).ifPresent(seconds -> reply.header(HttpHeaders.RETRY_AFTER, seconds));
        return reply.body(new Reply(new Body(code, message, RequestIds.current(), details)));
    }
}
