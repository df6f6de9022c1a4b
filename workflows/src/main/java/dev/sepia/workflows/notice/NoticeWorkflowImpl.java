package dev.sepia.workflows.notice;

import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Workflow;
import java.time.Duration;

public final class NoticeWorkflowImpl implements NoticeWorkflow {
    @Override
    public void run(String noticeId) {
        var options = ActivityOptions.newBuilder()
                .setSummary("Tell the webhook")
                .setStartToCloseTimeout(Duration.ofSeconds(30))
                .setRetryOptions(RetryOptions.newBuilder()
                        .setMaximumInterval(Duration.ofMinutes(10))
                        .build())
                .build();
        Workflow.newActivityStub(NoticeSteps.class, options).deliver(noticeId);
    }
}
