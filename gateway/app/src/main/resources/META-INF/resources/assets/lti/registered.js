// Ends a dynamic registration. The LMS closes the frame on this message, which says nothing else.
import { message } from "./frame.js";

message("Stepgrad is registered", "Go back to the LMS's list of tools, and activate it there.");
(opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
