package dev.sepia.workflows.notice;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

@WorkflowInterface
public interface NoticeWorkflow {
    @WorkflowMethod(name = "Notice")
    void run(String noticeId);
}
