package dev.sepia.api.web;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.ServerCapacity;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** Refuses at once what would not fit in memory. The threads set no limit of their own. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
class LoadShedding extends OncePerRequestFilter {
    private static final int BODY_BYTES = 32 << 20;

    private final Semaphore bodyBytes = new Semaphore(BODY_BYTES);
    private final Semaphore places;
    private final HandlerExceptionResolver errors;

    LoadShedding(ServerCapacity capacity, @Qualifier("handlerExceptionResolver") HandlerExceptionResolver errors) {
        this.places = new Semaphore(capacity.maxRequests());
        this.errors = errors;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        if (!places.tryAcquire()) {
            response.setHeader("Connection", "close");
            errors.resolveException(request, response, null, overloaded());
            return;
        }
        try (var metered = new MeteredRequest(request, bodyBytes)) {
            chain.doFilter(metered, response);
        } finally {
            places.release();
        }
    }

    static SepiaException overloaded() {
        return ErrorCode.UNAVAILABLE.exception(
                "overloaded", "This server has as many requests as it can hold. Try again.");
    }
}
