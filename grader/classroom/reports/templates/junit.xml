<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="{{student}}">
{{#suites}}
  <testsuite name="{{name}}" tests="{{tests}}" failures="{{failures}}" errors="{{errors}}" skipped="{{skipped}}">
{{#cases}}
    <testcase name="{{id}}" classname="{{task}}">{{#element}}<{{element}} message="{{status}}">{{text}}</{{element}}>{{/element}}</testcase>
{{/cases}}
  </testsuite>
{{/suites}}
</testsuites>
