package dev.sepia.api.page;

import dev.sepia.api.web.ErrorReplies;
import dev.sepia.core.error.ErrorCode;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.servlet.NoHandlerFoundException;
import org.springframework.web.servlet.resource.NoResourceFoundException;

/** An address that no controller has is answered with a page for a browser, and with JSON for any other client. */
@ControllerAdvice
@Order(Ordered.HIGHEST_PRECEDENCE)
class MissingPages {
    private final Pages pages;

    MissingPages(Pages pages) {
        this.pages = pages;
    }

    @ExceptionHandler({NoHandlerFoundException.class, NoResourceFoundException.class})
    @Nullable
    ResponseEntity<ErrorReplies.Reply> handle(
            Exception failure, HttpServletRequest request, HttpServletResponse response) throws IOException {
        // HttpURLConnection also asks for text/html by default, and only browsers ask for XHTML.
        String accepted = request.getHeader(HttpHeaders.ACCEPT);
        if (accepted == null || !accepted.contains(MediaType.APPLICATION_XHTML_XML_VALUE)) {
            return ErrorReplies.of(failure, request);
        }
        pages.writeFailure(request, response, ErrorCode.NOT_FOUND.exception("There is no page at this address."));
        return null;
    }
}
