package dev.sepia.api.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.EOFException;
import java.sql.SQLException;
import org.apache.catalina.connector.ClientAbortException;
import org.junit.jupiter.api.Test;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.transaction.CannotCreateTransactionException;

class ErrorRepliesTest {
    @Test
    void aDatabaseThatHangsUpIsNotTakenForTheClient() throws Exception {
        var hungUp = new SQLException("The connection attempt failed.", "08001", new EOFException());

        assertThat(replyTo(new CannotCreateTransactionException("No connection", hungUp)))
                .extracting(ResponseEntity::getStatusCode)
                .isEqualTo(HttpStatus.SERVICE_UNAVAILABLE);
    }

    @Test
    void aClientThatHangsUpGetsNoReply() throws Exception {
        assertThat(replyTo(new IllegalStateException(new ClientAbortException())))
                .isNull();
    }

    private static ResponseEntity<ErrorReplies.Reply> replyTo(Exception failure) throws Exception {
        var request = Reflection.newProxy(HttpServletRequest.class, (_, _, _) -> "/api/v1/runs");
        var uncommitted = Reflection.newProxy(HttpServletResponse.class, (_, _, _) -> false);
        return new ErrorReplies().handle(failure, request, uncommitted);
    }
}
