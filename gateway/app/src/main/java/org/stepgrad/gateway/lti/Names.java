package org.stepgrad.gateway.lti;

/** The long names of LTI's claims and scopes. */
final class Names {
    private static final String SPEC = "https://purl.imsglobal.org/spec/";

    static final String VERSION = SPEC + "lti/claim/version";
    static final String MESSAGE_TYPE = SPEC + "lti/claim/message_type";
    static final String DEPLOYMENT = SPEC + "lti/claim/deployment_id";
    static final String ROLES = SPEC + "lti/claim/roles";
    static final String CONTEXT = SPEC + "lti/claim/context";
    static final String RESOURCE_LINK = SPEC + "lti/claim/resource_link";
    static final String CUSTOM = SPEC + "lti/claim/custom";
    static final String DEEP_LINKING = SPEC + "lti-dl/claim/deep_linking_settings";
    static final String CONTENT_ITEMS = SPEC + "lti-dl/claim/content_items";
    static final String DEEP_LINKING_DATA = SPEC + "lti-dl/claim/data";
    static final String GRADE_SERVICE = SPEC + "lti-ags/claim/endpoint";
    static final String SCORE_SCOPE = SPEC + "lti-ags/scope/score";
    static final String RESULT_SCOPE = SPEC + "lti-ags/scope/result.readonly";
    static final String TOOL_CONFIGURATION = SPEC + "lti-tool-configuration";
    static final String PLATFORM_CONFIGURATION = SPEC + "lti-platform-configuration";

    /** The prefix of Canvas's extensions, which other platforms ignore. */
    static final String CANVAS = "https://canvas.instructure.com/lti/";

    /** The custom parameter that holds an item's id. Moodle would rewrite any but lower case and underscores. */
    static final String ITEM_PARAMETER = "stepgrad_item";

    private Names() {}
}
