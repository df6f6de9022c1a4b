package dev.sepia.core.supervision;

import org.jspecify.annotations.Nullable;

/**
 * What an admin could do for a Run at this moment, by the rules that would judge the request.
 *
 * @param obstacleToRetry why a failed step cannot be retried, such as a newer plan
 */
public record Remedies(boolean canRetry, @Nullable String obstacleToRetry, boolean canResolve, boolean canRecover) {}
