package dev.sepia.core.storage;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Reaches a workflow once the ledger holds what it is to act on. */
public final class AfterCommit {
    private static final Logger LOG = LoggerFactory.getLogger(AfterCommit.class);

    private AfterCommit() {}

    public static void dispatch(Identifier subject, Runnable dispatch) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                dispatchNow(subject, dispatch);
            }
        });
    }

    /** For what is committed already. Off the caller's thread, so that a request succeeds promptly while Temporal is down. */
    public static void dispatchNow(Identifier subject, Runnable dispatch) {
        Thread.startVirtualThread(() -> {
            try {
                dispatch.run();
            } catch (RuntimeException failure) {
                LOG.warn("Left the workflow of {} to the reconciler: {}", subject, failure.getMessage());
            }
        });
    }
}
